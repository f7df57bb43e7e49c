"""Dependency parses of given tokens, by spaCy. Needs the `dependencies` extra."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from rootward.core.dependencies import ROOT
from rootward.core.errors import RootwardError

_MODELS = "en_core_web_lg", "en_core_web_md", "en_core_web_sm"


class Parse(NamedTuple):
    """Each token's head, counted from 0, and its relation to that head."""

    tokens: Sequence[str]
    heads: Sequence[int]
    relations: Sequence[str]


def parse(sentences: Iterable[Sequence[str]]) -> Iterator[Parse]:
    pipeline = spacy_pipeline()
    from spacy.tokens import Doc

    def one_sentence(tokens: Sequence[str]) -> Doc:
        starts: list[Any] = [True] + [False] * (len(tokens) - 1)
        return Doc(pipeline.vocab, list(tokens), sent_starts=starts)

    for parsed in pipeline.pipe(map(one_sentence, sentences)):
        heads = [ROOT if token.head.i == token.i else token.head.i for token in parsed]
        yield Parse([token.text for token in parsed], heads, [token.dep_ for token in parsed])


@cache
def spacy_pipeline() -> Any:
    """The largest English model that is installed."""
    try:
        import spacy

        name = next(filter(spacy.util.is_package, _MODELS))
    except (ImportError, StopIteration):
        raise RootwardError(
            "dependency trees need spaCy and an English model. In Rootward's folder, run: "
            'pip install ".[dependencies]" && python -m spacy download en_core_web_sm'
        ) from None
    return spacy.load(name, enable=["tok2vec", "parser"])
