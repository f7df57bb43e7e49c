"""The web page, and the routes that only it needs."""

import tempfile
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from msgspec import Meta, Struct

from rootward.core.errors import InputError
from rootward.core.tree import MAX_TOKENS
from rootward.render.layout import FONT_SIZE, RADIUS, lay_out
from rootward.render.palette import STYLES
from rootward.server.engine import engine_of
from rootward.server.schema import json_reply, read_body
from rootward.text.files import open_text

router = APIRouter()

_PAGE = (Path(__file__).with_name("page") / "index.html").read_bytes()
_POLICY = "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'"


class Drawing(Struct, forbid_unknown_fields=True):
    """Words, and the first word and the size of each phrase, in pre-order."""

    words: Annotated[list[str], Meta(max_length=MAX_TOKENS)]
    firsts: list[int]
    sizes: Annotated[list[Annotated[int, Meta(ge=1)]], Meta(min_length=1)]
    room: float

    def __post_init__(self) -> None:
        around, free = [(0, len(self.words) + 1)], 0  # the open phrases, and their next word
        for first, size in zip(self.firsts, self.sizes, strict=True):
            while len(around) > 1 and around[-1][1] <= first:
                free = around.pop()[1]
            span, (_, end) = (first, first + size), around[-1]
            if first < free or span == around[-1] or span[1] > min(end, len(self.words)):
                raise ValueError("the phrases do not nest")
            around.append(span)
            free = first


class Upload(Struct, forbid_unknown_fields=True):
    """A file, in base64. Its kind is one that cannot unpack to more than was sent."""

    content: bytes
    kind: Literal["txt", "csv", "tsv", "jsonl"]
    column: str | None = None


@router.get("/", response_class=HTMLResponse)
async def page() -> Response:
    return HTMLResponse(_PAGE, headers={"Content-Security-Policy": _POLICY})


@router.get("/editor/look", include_in_schema=False)
async def look() -> Response:
    classes = [{"label": label, **style._asdict()} for label, style in STYLES.items()]
    return json_reply({"classes": classes, "radius": RADIUS, "fontSize": FONT_SIZE})


@router.post("/editor/layout", include_in_schema=False)
async def layout(request: Request) -> Response:
    def answer() -> Response:
        asked = read_body(request, Drawing)
        return json_reply(lay_out(asked.words, asked.firsts, asked.sizes, asked.room)._asdict())

    return (
        await engine_of(request).aside(answer) if len(request.scope["body"]) > 4_000 else answer()
    )


@router.post("/editor/queue", include_in_schema=False)
async def queue(request: Request) -> Response:
    """A file's distinct sentences, the least certain first."""
    upload, engine = read_body(request, Upload), engine_of(request)

    def answer() -> Response:
        documents = engine.analyzer.pipe(_texts(upload))
        certainty = {s.text: max(s.probabilities) for one in documents for s in one.sentences}
        return json_reply(sorted(certainty, key=certainty.__getitem__))

    return await engine.aside(answer)


def _texts(upload: Upload) -> list[str]:
    from rootward.tables.columns import find_text_column
    from rootward.tables.formats import read_table
    from rootward.tables.table import Hints, texts

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"upload.{upload.kind}")
        path.write_bytes(upload.content)
        try:
            if upload.kind == "txt" and not upload.column:
                with open_text(path) as lines:
                    return list(lines)
            table = read_table(path, Hints(upload.column))
            column = find_text_column(table, upload.column, "choose with the box “Column”")
            return [text for chunk in table.chunks() for text in texts(chunk[column])]
        except InputError as error:
            raise InputError(str(error).replace(str(path), "the file")) from None
