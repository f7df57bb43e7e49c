"""A stream of documents in any output format."""

from collections.abc import Iterable, Iterator

from rootward.core.document import Document, Level
from rootward.render.html import html_page
from rootward.render.json import to_json
from rootward.render.svg import to_svg
from rootward.render.terminal import Screen, terminal_lines


def render(documents: Iterable[Document], name: str, level: Level, screen: Screen) -> Iterator[str]:
    """The output, piece by piece. Only SVG, whose size comes first, is made all at once."""
    sentences = (sentence for document in documents for sentence in document.sentences)
    match name:
        case "json":
            yield from (to_json(document, level) for document in documents)
        case "brackets":
            yield from (sentence.to_brackets() + "\n" for sentence in sentences)
        case "svg":
            yield to_svg(sentences)
        case "html":
            yield from html_page(documents, level)
        case _:
            for index, document in enumerate(documents):
                if index and level == "phrase":
                    yield "\n"
                yield from terminal_lines(document, level, screen)
