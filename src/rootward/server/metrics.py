"""Health, and Prometheus metrics summed over the workers."""

from collections.abc import Callable
from functools import cache

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Histogram,
    generate_latest,
    multiprocess,
)

from rootward import __version__

router = APIRouter()

_SECONDS = Histogram(
    "rootward_request_seconds",
    "POST requests, by the time that they took",
    ["route", "status"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30),
)
TEXTS = Counter("rootward_texts", "Texts accepted for analysis")
SHARERS = Histogram(
    "rootward_batch_requests", "Small requests that shared a batch", buckets=(1, 2, 4, 16, 64, 256)
)


def count_request(route: str, status: int, seconds: float) -> None:
    _observer(route, status)(seconds)


@cache
def _observer(route: str, status: int) -> Callable[[float], None]:
    return _SECONDS.labels(route, status).observe


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics() -> Response:
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


@router.get("/health")
async def health() -> dict[str, str]:
    return {"status": "ok", "version": __version__}


@router.get("/live", response_class=PlainTextResponse)
async def live() -> str:
    return "live\n"


@router.get("/ready", response_class=PlainTextResponse)
async def ready() -> str:
    """A worker takes no request before its model is loaded."""
    return "ready\n"
