"""A text cut into sentences of tokens."""

from array import array
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Self


class Segments:
    """A text's tokens, where they lie, and where its sentences start.

    Attributes:
        runs: the whole text, as gap, run, gap, …, gap. A run is tokens parted by single spaces.
        bounds: sentence i is ``tokens[bounds[i] : bounds[i + 1]]``.
    """

    def __init__(self, text: str, runs: list[str]) -> None:
        self.text, self.runs = text, runs
        self.tokens = " ".join(runs[1::2]).split(" ") if len(runs) > 1 else []
        self.bounds = [0, len(self.tokens)] if self.tokens else [0]

    @classmethod
    def of(cls, tokens: Sequence[str]) -> Self:
        """One sentence, with a space between its tokens."""
        return cls(text := " ".join(tokens), ["", text, ""])

    def parts(self) -> list[str]:
        """The whole text, as gap, token, gap, …, gap."""
        parts, at = [" "] * (2 * len(self.tokens) + 1), 0
        parts[0], parts[1::2] = self.runs[0], self.tokens
        for run, gap in zip(self.runs[1::2], self.runs[2::2], strict=True):
            at += 2 * run.count(" ") + 2
            parts[at] = gap
        return parts

    @cached_property
    def offsets(self) -> Sequence[int]:
        """Token i is ``text[offsets[2 * i] : offsets[2 * i + 1]]``."""
        return array("i", list(accumulate(map(len, self.parts()))))

    def sentences(self) -> list[list[str]]:
        if len(self.bounds) == 2:
            return [self.tokens]
        return [self.tokens[start:end] for start, end in pairwise(self.bounds)]
