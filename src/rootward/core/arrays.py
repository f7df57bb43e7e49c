"""Names for the array types that cross layers, and two ways to number things."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Bools: TypeAlias = NDArray[np.bool_]


def distinct(words: Iterable[str]) -> tuple[list[str], Ints]:
    """Each word once, and every word's place among those."""
    numbers = defaultdict[str, int](count().__next__)
    places = np.fromiter(map(numbers.__getitem__, words), np.intp)
    return list(numbers), places


def counts_up_to(ends: Ints) -> Ints:
    """0 to each end in turn, the end left out."""
    counts: Ints = np.arange(ends.sum()) - (ends.cumsum() - ends).repeat(ends)
    return counts
