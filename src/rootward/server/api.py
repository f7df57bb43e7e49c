"""The JSON API."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from msgspec import UNSET, Meta, Struct, UnsetType

from rootward.core.document import Document, Level
from rootward.render import json
from rootward.render.formats import render
from rootward.render.terminal import Screen
from rootward.server.engine import engine_of
from rootward.server.schema import JSON, content, json_reply, operation, read_body
from rootward.text.sentences import Split

router = APIRouter()

_MEDIA_TYPES = {"json": JSON, "brackets": "text/plain", "svg": "image/svg+xml"}
_ONE_OF = Meta(extra_json_schema={"oneOf": [{"required": ["text"]}, {"required": ["texts"]}]})


class Texts(Struct, forbid_unknown_fields=True):
    """One text, or many. Many give an array, in their order."""

    text: str | UnsetType = UNSET
    texts: list[str] | UnsetType = UNSET
    split: Split = "auto"
    tokenized: bool = False

    def __post_init__(self) -> None:
        if (self.text is UNSET) == (self.texts is UNSET):
            raise ValueError("give either `text` or `texts`")

    def listed(self) -> list[str]:
        return [str(self.text)] if self.texts is UNSET else self.texts


class Analysis(Texts):
    """One text, or many. In JSON, many give an array, in their order."""

    level: Level = "phrase"
    format: Literal["json", "brackets", "svg"] = "json"

    def write(self, documents: Iterable[Document]) -> Iterator[bytes]:
        if self.format != "json":
            yield from map(str.encode, render(documents, self.format, self.level, Screen()))
            return
        yield b"[" * (self.text is UNSET)
        for index, document in enumerate(documents):
            yield b"," * (index > 0)
            yield from json.json_pieces(document, self.level)
        yield b"]" * (self.text is UNSET)


@router.post(
    "/analyze",
    openapi_extra=operation(
        content(Annotated[Analysis, _ONE_OF]),
        content(json.Document | list[json.Document])
        | content(str, "text/plain")
        | content(str, "image/svg+xml"),
    ),
)
async def analyze(request: Request) -> Response:
    """The sentiment of each text, and of its sentences and phrases."""
    asked = read_body(request, Analysis)
    return await engine_of(request).reply(
        asked.listed(), asked.split, asked.tokenized, asked.write, _MEDIA_TYPES[asked.format]
    )


@router.post(
    "/scores",
    openapi_extra=operation(content(Annotated[Texts, _ONE_OF]), content(float | list[float])),
)
async def scores(request: Request) -> Response:
    """Only each text's score, from -1 to 1. This is the fastest route."""
    asked, engine = read_body(request, Texts), engine_of(request)
    texts, split, tokenized = asked.listed(), asked.split, asked.tokenized
    if engine.admit(texts):
        found = [document.score for document in await engine.shared(texts, split, tokenized)]
    else:
        many = engine.aside(lambda: engine.analyzer.scores(texts, split=split, tokenized=tokenized))
        found = (await many).tolist()
    return json_reply(found if asked.text is UNSET else found[0])
