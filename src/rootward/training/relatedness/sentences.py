"""Texts as the tokens and trees that a relatedness model reads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from rootward.analyzer.batching import batches
from rootward.core.dependencies import Shape
from rootward.corpora.locations import find
from rootward.corpora.parses import read_constituencies, read_dependencies
from rootward.runtime.networks import BATCH_TOKENS, sentence_parser
from rootward.store.folder import SHIPPED, ModelFolder
from rootward.text.dependencies import parse, shape_of
from rootward.text.sentences import segment
from rootward.text.spelling import normalize
from rootward.training.settings import RelatednessSettings


@dataclass(frozen=True, slots=True)
class Parsed:
    tokens: Sequence[str]
    shape: Shape

    def __len__(self) -> int:
        return len(self.tokens)


class SentenceReader:
    """Takes a text's tree from the folder `parses`; failing that, from spaCy or our parser."""

    def __init__(self, settings: RelatednessSettings, parses: str | None) -> None:
        self._settings, self._parser = settings, sentence_parser(ModelFolder(SHIPPED))
        path = find(parses) if parses else None
        self._given = {_letters(one.tokens): one for one in self._read(path)} if path else {}

    def __call__(self, texts: Sequence[str]) -> list[Parsed]:
        sentences = [segment(text, "none").tokens or ["."] for text in texts]
        given = [self._given.get(_letters(tokens)) for tokens in sentences]
        parsed = self._parse([s for s, found in zip(sentences, given, strict=True) if not found])
        return [found or next(parsed) for found in given]

    def _read(self, path: Path) -> Iterator[Parsed]:
        if self._settings.reading != "dependency":
            return (Parsed(tokens, Shape(sizes)) for tokens, sizes in read_constituencies(path))
        parses = read_dependencies(path)
        return (Parsed(one.tokens, shape_of([one], self._settings.roles)) for one in parses)

    def _parse(self, sentences: Sequence[Sequence[str]]) -> Iterator[Parsed]:
        if self._settings.reading == "dependency":
            for one in parse(sentences):
                yield Parsed(one.tokens, shape_of([one], self._settings.roles))
            return
        for batch in batches(sentences, BATCH_TOKENS):
            sizes = self._parser(batch).sizes
            for tokens in batch:
                yield Parsed(tokens, Shape(sizes[: 2 * len(tokens) - 1]))
                sizes = sizes[2 * len(tokens) - 1 :]


def _letters(tokens: Sequence[str]) -> str:
    """The same for any tokeniser."""
    return "".join(map(normalize, tokens))
