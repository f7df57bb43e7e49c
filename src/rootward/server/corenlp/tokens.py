"""Tokens as CoreNLP gives them: with the text around them, and offsets in UTF-16 units."""

from collections.abc import Iterator
from typing import NamedTuple

from rootward.core.document import Document, Sentence

CATEGORY = "X"  # wherever the format needs a tag, since Rootward has none


class Placed(NamedTuple):
    word: str
    begin: int
    end: int
    before: str
    after: str


def placed_tokens(document: Document) -> Iterator[tuple[Sentence, list[Placed]]]:
    parts, at, end = document.parts, 1, 0
    for sentence in document.sentences:
        tokens = []
        for word in sentence.words:
            begin = end + _units(parts[at - 1])
            end = begin + _units(word)
            tokens.append(Placed(word, begin, end, parts[at - 1], parts[at + 1]))
            at += 2
        yield sentence, tokens


def _units(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2
