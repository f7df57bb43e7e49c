"""Builds trees from the parser's scores, in one pass over the tokens.

Each token has two *pulls*. A phrase is pulled to the left by its first token's left pull and to
the right by its last token's right pull, and joins its neighbour on the stronger side. This is
operator-precedence parsing with learned binding powers: linear in time, and always a whole tree.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from rootward.core.arrays import Floats, Ints

EDGE_PLACES = 8  # a token knows its distance from each edge of its sentence, up to one less
LONGEST_PIECE = 80
DEEPEST = LONGEST_PIECE + 20  # levels: so many cuts bring the longest sentence down to pieces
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
    left, right = fenced(pulls, lengths).tolist()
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


def fenced(pulls: Any, lengths: Sequence[int]) -> Any:
    """[2, tokens]: an array's or a tensor's pulls, with none that would leave a sentence."""
    both = pulls.T + 0
    left, right = both
    ends = np.array(list(accumulate(lengths)))
    if max(lengths) > LONGEST_PIECE:
        _cut_run_ons(left, right, list(pairwise([0, *ends.tolist()])))
    left[ends - lengths] = right[ends - 1] = -np.inf
    return both


def _cut_run_ons(left: Any, right: Any, spans: list[tuple[int, int]]) -> None:
    """Halves a run-on at its weakest joints, so that its tree's depth grows only as log(tokens)."""
    while spans:
        start, end = spans.pop()
        if (size := end - start) > LONGEST_PIECE:
            low, high = start + size // 4, end - size // 4
            cut = low + int((right[low - 1 : high - 1] + left[low:high]).argmin())
            right[cut - 1] = left[cut] = _CUT_PULL * size
            spans += [(start, cut), (cut, end)]
