"""The application: its routes, behind the gate."""

from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from rootward import __version__
from rootward.analyzer.analyzer import load
from rootward.core.errors import InputError, TextTooLongError
from rootward.server import api, editor, metrics, schema
from rootward.server.corenlp import routes as corenlp
from rootward.server.engine import Engine
from rootward.server.gate import Gate, refusal
from rootward.server.settings import Settings


def create_app(settings: Settings) -> Gate:
    # FastAPI's documentation pages load scripts from elsewhere.
    app = FastAPI(title="Rootward", version=__version__, docs_url=None, redoc_url=None)
    app.state.engine = Engine(load(settings.model, settings.device, threads=1), settings.max_texts)
    for routes in api, corenlp, editor, metrics:
        app.include_router(routes.router)
    app.mount("/page", StaticFiles(directory=Path(__file__).with_name("page")))
    app.openapi().setdefault("components", {}).setdefault("schemas", {}).update(schema.COMPONENTS)

    @app.exception_handler(InputError)
    async def bad_input(_: Request, error: InputError) -> Response:
        return refusal(413 if isinstance(error, TextTooLongError) else 400, str(error))

    @app.exception_handler(HTTPException)
    async def bad_request(request: Request, error: HTTPException) -> Response:
        # Starlette would name only the first route's method, and "/" has two.
        methods = app.openapi()["paths"].get(request.scope["path"]) if error.headers else None
        headers = {"Allow": ", ".join(methods).upper()} if methods else error.headers
        return refusal(error.status_code, error.detail, headers)

    return Gate(app, settings)
