"""Builds trees from the parser's scores, in one pass over the tokens.

Each token has two *pulls*. A phrase is pulled to the left by its first token's left pull and to
the right by its last token's right pull, and joins its neighbour on the stronger side. This is
operator-precedence parsing with learned binding powers: linear in time, and always a whole tree.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import inf

import numpy as np

from rootward.core.arrays import Floats, Ints

EDGE_PLACES = 8  # a token knows its distance from each edge of its sentence, up to one less
LONGEST_PIECE = 80
_CUT_PULL = -1e6  # for each token of the span that is cut; far below any learned pull


def edge_places(lengths: Sequence[int]) -> Ints:
    """Each token's place: how many tokens its sentence has before and after it, as one number."""
    return np.concatenate(list(map(_places, lengths)))


@lru_cache(maxsize=256)
def _places(length: int) -> Ints:
    before = np.arange(length, dtype=np.int64).clip(max=EDGE_PLACES - 1)
    places: Ints = before * EDGE_PLACES + before[::-1]
    return places


def attach(pulls: Floats, lengths: Sequence[int]) -> Ints:
    """The node sizes of one tree a sentence, from the [tokens, 2] left and right pulls."""
    left, right = pulls.T.tolist()
    for end, length in zip(accumulate(lengths), lengths, strict=True):
        if length > LONGEST_PIECE:
            _cut_run_on(left, right, end - length, end)
        left[end - length] = right[end - 1] = -inf

    # Going from right to left finishes the nodes in reverse pre-order.
    sizes: list[int] = []
    waiting: list[int] = []  # the last token of each phrase that waits for a left sibling
    for first in range(len(left) - 1, -1, -1):
        sizes.append(1)
        last, pull = first, left[first]
        while right[last] > pull:
            last = waiting.pop()
            sizes.append(last - first + 1)
        waiting.append(last)
    return np.fromiter(reversed(sizes), np.intp, len(sizes))


def _cut_run_on(left: list[float], right: list[float], start: int, end: int) -> None:
    """Halves a run-on at its weakest joints, so that its tree's depth grows only as log(tokens)."""
    spans = [(start, end)]
    while spans:
        start, end = spans.pop()
        size = end - start
        if size > LONGEST_PIECE:
            middle = range(start + size // 4, end - size // 4)
            cut = min(middle, key=lambda token: right[token - 1] + left[token])
            right[cut - 1] = left[cut] = _CUT_PULL * size
            spans += [(start, cut), (cut, end)]
