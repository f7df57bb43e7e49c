"""A document as JSON, under the names that the Python objects use."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.json import encode

from rootward.core import document as results
from rootward.core.tree import children


class _Rated(Struct, gc=False):
    text: str
    score: float
    label: Literal["very negative", "negative", "neutral", "positive", "very positive"]
    polarity: Literal["negative", "neutral", "positive"]
    probabilities: Annotated[Sequence[float], Meta(min_length=5, max_length=5)]


class Token(Struct, gc=False):
    """A word or mark. Offsets count Unicode code points."""

    text: str
    start: int
    end: int


class Phrase(_Rated):
    """A node of a tree. Its children are indexes into its sentence's phrases."""

    start: int
    end: int
    children: list[int]


class Sentence(_Rated):
    """A sentence; at the level "phrase", with its tokens and its phrases in pre-order."""

    start: int
    end: int
    tokens: list[Token] | UnsetType = UNSET
    phrases: list[Phrase] | UnsetType = UNSET


class Document(_Rated):
    """A text; below the level "document", with its sentences."""

    sentences: list[Sentence] | UnsetType = UNSET


def json_pieces(document: results.Document, level: results.Level) -> Iterator[bytes]:
    """One object on one line, a sentence at a time."""
    head = encode(Document(document.text, *document.verdict(), document.probabilities))
    if level == "document":
        yield head
        return
    yield head.removesuffix(b"}") + b',"sentences":['
    for index, sentence in enumerate(document.sentences):
        yield b"," * (index > 0) + encode(_sentence(sentence, level))
    yield b"]}"


def _sentence(sentence: results.Sentence, level: results.Level) -> Sentence:
    record = Sentence(
        sentence.text, *sentence.verdict(), sentence.probabilities, sentence.start, sentence.end
    )
    if level == "phrase":
        nodes, firsts, sizes = sentence.nodes, sentence.nodes.firsts, sentence.nodes.sizes
        starts, ends, texts = nodes.spans()
        parts = [children(firsts, sizes, at) if size > 1 else [] for at, size in enumerate(sizes)]
        columns = texts, *nodes.verdicts(), nodes.chances.tolist(), starts, ends, parts
        record.tokens = list(map(Token, *sentence.token_columns()))
        record.phrases = list(map(Phrase, *columns))
    return record
