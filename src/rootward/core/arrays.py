"""Names for the array types that cross layers, and words as an array."""

from collections.abc import Sequence
from itertools import count
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Bools: TypeAlias = NDArray[np.bool_]


def distinct(words: Sequence[str]) -> tuple[list[str], Ints]:
    """Each word once, and every word's place among those."""
    places = dict(zip(dict.fromkeys(words), count()))
    return list(places), np.fromiter(map(places.__getitem__, words), np.intp, len(words))
