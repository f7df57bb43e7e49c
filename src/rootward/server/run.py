"""Starts the workers, and waits until they are told to stop."""

import json
import os
import signal
import sys
import tempfile

import uvicorn
from starlette.types import ASGIApp

from rootward.analyzer.analyzer import load
from rootward.server.settings import Settings

_SETTINGS = "ROOTWARD_SERVER"  # the variable that carries them to each worker
_LAST_REQUESTS_SECONDS = 60


def serve(settings: Settings, host: str, port: int, workers: int) -> None:
    load(settings.model, settings.device)  # a bad folder or device is reported here, once
    os.environ[_SETTINGS] = json.dumps(settings)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # uvicorn passes it on when it is done
    with tempfile.TemporaryDirectory(prefix="rootward-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        uvicorn.run(
            f"{__name__}:{worker.__name__}",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            access_log=False,  # a URL may hold text
            proxy_headers=False,
            ws="none",
            timeout_graceful_shutdown=_LAST_REQUESTS_SECONDS,
        )


def worker() -> ASGIApp:
    from rootward.server.app import create_app  # only now, since metrics need their folder

    # The event loop should not wait long for Python's lock while a large request holds it.
    sys.setswitchinterval(1e-4)
    return create_app(Settings(*json.loads(os.environ[_SETTINGS])))
