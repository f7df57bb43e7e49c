"""Requests are read by msgspec, for speed. This gives OpenAPI the same types."""

from typing import Any, TypeVar

import msgspec
from fastapi import Request, Response

from rootward.core.errors import InputError

T = TypeVar("T")

COMPONENTS: dict[str, Any] = {}
JSON = "application/json"
_REFUSALS = {400: "Bad input", 413: "Past a limit of size", 503: "The queue is full"}


class Refusal(msgspec.Struct):
    """Why a request was not served."""

    error: str


def json_reply(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type=JSON)


def read_body(request: Request, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(request.scope["body"], type=kind)
    except UnicodeDecodeError as error:
        raise InputError(f"the body is not UTF-8: {error.reason}") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"the body is not a valid request: {error}") from None


def content(kind: Any, media_type: str = JSON) -> dict[str, Any]:
    (schema,), named = msgspec.json.schema_components(
        [kind], ref_template="#/components/schemas/{name}"
    )
    COMPONENTS.update(named)
    return {media_type: {"schema": schema}}


def operation(takes: dict[str, Any], gives: dict[str, Any], **more: Any) -> dict[str, Any]:
    """A route's OpenAPI description, from the `content` of its request and of its reply."""
    responses = {
        str(status): {"description": meaning, "content": content(Refusal)}
        for status, meaning in _REFUSALS.items()
    }
    responses["200"] = {"description": "The result", "content": gives}
    return {
        "requestBody": {"required": JSON in takes, "content": takes},
        "responses": responses,
        **more,
    }
