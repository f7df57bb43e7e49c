"""What every request passes first: the limits, and the metrics."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress

import msgspec
from fastapi import FastAPI, Response
from starlette.types import Message, Receive, Scope, Send

from rootward.server import metrics
from rootward.server.settings import Settings

_QUEUED_BODIES = 16  # the bodies under way may together be this many times the largest
_PATIENCE = 30  # seconds that a client may take over its body, or over a piece of the reply


def refusal(status: int, cause: str, headers: Mapping[str, str] | None = None) -> Response:
    body = msgspec.json.encode({"error": cause.encode(errors="replace").decode()})
    return Response(body, status, headers, "application/json")


class Gate:
    """Reads the body of a POST into ``scope["body"]``, unless a limit forbids it."""

    def __init__(self, app: FastAPI, settings: Settings) -> None:
        self._app, self._settings = app, settings
        self._routes = set(app.openapi()["paths"])
        self._requests = self._bytes = 0
        self._too_large = refusal(
            413, f"a body may have at most {settings.max_bytes:,} bytes (--max-bytes)"
        )
        self._busy = refusal(
            503, "the queue is full (--max-queue): try again shortly", {"Retry-After": "1"}
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            return await self._app(scope, receive, send)
        start, status = time.perf_counter(), 499  # unless it is answered, its client has gone

        async def reply(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            if not message.get("more_body"):
                return await send(message)
            async with asyncio.timeout(_PATIENCE):
                await send(message)

        scope["body"] = body = bytearray()
        self._requests += 1
        try:
            with suppress(TimeoutError, ConnectionAbortedError):
                answer = await self._read(scope, receive, body) or self._app
                await answer(scope, receive, reply)
        finally:
            self._requests, self._bytes = self._requests - 1, self._bytes - len(body)
            route = scope["path"] if scope["path"] in self._routes else "other"
            metrics.count_request(route, status, time.perf_counter() - start)

    async def _read(self, scope: Scope, receive: Receive, body: bytearray) -> Response | None:
        """The refusal, if there is one."""
        headers, most = dict(scope["headers"]), self._settings.max_bytes
        if int(headers.get(b"content-length", 0)) > most:
            return self._too_large
        if headers.get(b"content-encoding", b"identity").lower() != b"identity":
            return refusal(415, "send the body uncompressed, with no Content-Encoding")
        if self._requests > self._settings.max_queue:
            return self._busy
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                while (message := await receive())["type"] == "http.request":
                    body += message["body"]
                    self._bytes += len(message["body"])
                    if len(body) > most:
                        return self._too_large
                    # Large requests leave room for small ones.
                    if self._bytes > _QUEUED_BODIES * most and len(body) > most // 100:
                        return self._busy
                    if not message["more_body"]:
                        return None
                raise ConnectionAbortedError
        return refusal(408, f"the body did not arrive within {_PATIENCE} seconds")
