"""A stream of documents in any output format."""

from collections.abc import Iterable, Iterator
from itertools import chain

from rootward.core.document import Document, Level
from rootward.render.html import html_page
from rootward.render.json import json_pieces
from rootward.render.svg import svg_pieces
from rootward.render.terminal import Screen, terminal_lines


def render(documents: Iterable[Document], name: str, level: Level, screen: Screen) -> Iterator[str]:
    """The output, piece by piece."""
    sentences = (sentence for document in documents for sentence in document.sentences)
    match name:
        case "json":
            for document in documents:
                yield from map(bytes.decode, chain(json_pieces(document, level), [b"\n"]))
        case "brackets":
            yield from (sentence.to_brackets() + "\n" for sentence in sentences)
        case "svg":
            yield from svg_pieces(sentences)
        case "html":
            yield from html_page(documents, level)
        case _:
            for index, document in enumerate(documents):
                if index and level == "phrase":
                    yield "\n"
                yield from terminal_lines(document, level, screen)
