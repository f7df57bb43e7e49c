"""A text cut into sentences of tokens."""

from array import array
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Self


class Segments:
    """A text's tokens, where they lie, and where its sentences start.

    Attributes:
        parts: the whole text, as gap, token, gap, …, gap.
        bounds: sentence i is ``tokens[bounds[i] : bounds[i + 1]]``.
    """

    def __init__(self, text: str, parts: list[str]) -> None:
        self.text, self.parts, self.tokens = text, parts, parts[1::2]
        self.bounds = [0, len(self.tokens)] if self.tokens else [0]

    @classmethod
    def of(cls, tokens: Sequence[str]) -> Self:
        """One sentence, with a space between its tokens."""
        parts = [part for token in tokens for part in (token, " ")]
        return cls(" ".join(tokens), ["", *parts[:-1], ""])

    @cached_property
    def offsets(self) -> Sequence[int]:
        """Token i is ``text[offsets[2 * i] : offsets[2 * i + 1]]``."""
        return array("i", list(accumulate(map(len, self.parts))))

    def gap_before(self, token: int) -> str:
        return self.parts[2 * token]

    def sentences(self) -> list[list[str]]:
        if len(self.bounds) == 2:
            return [self.tokens]
        return [self.tokens[start:end] for start, end in pairwise(self.bounds)]
