"""The addresses at which CoreNLP's clients call."""

from collections.abc import Iterable, Iterator
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from rootward.core.document import Document
from rootward.server.corenlp.json import to_json
from rootward.server.corenlp.properties import read_properties, read_text
from rootward.server.corenlp.protobuf import to_protobuf
from rootward.server.engine import engine_of
from rootward.server.schema import JSON, content, operation

router = APIRouter()

_PROTOBUF = "application/x-protobuf"
_PROPERTIES = {
    "name": "properties",
    "in": "query",
    "schema": {"type": "string"},
    "example": '{"annotators": "sentiment"}',
}


@router.post(
    "/",
    openapi_extra=operation(
        content(str, "text/plain"),
        content(dict[str, Any]) | {_PROTOBUF: {}},
        parameters=[_PROPERTIES],
    ),
)
async def annotate(request: Request) -> Response:
    """Answers as CoreNLP's server does. The body is the text."""
    annotators, serialized, split, tokenized = read_properties(request.query_params)
    text = read_text(request.scope["body"], request.headers.get("content-type", ""))

    def write(documents: Iterable[Document]) -> Iterator[bytes]:
        for document in documents:
            yield from (to_protobuf if serialized else to_json)(document, annotators)

    media_type = _PROTOBUF if serialized else f"{JSON}; charset=utf-8"
    return await engine_of(request).reply([text], split, tokenized, write, media_type)


@router.get("/ping", response_class=PlainTextResponse)
async def ping() -> str:
    return "pong\n"
