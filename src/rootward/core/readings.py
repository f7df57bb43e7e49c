"""The orders in which a cell may read the phrases of a sentence. Each comes down to a Forest."""

from typing import Literal, TypeAlias

import numpy as np

from rootward.core.arrays import Ints, counts_up_to
from rootward.core.dependencies import Shape
from rootward.core.forest import Forest
from rootward.core.tree import first_tokens

Reading: TypeAlias = Literal["constituency", "dependency", "forward", "both-ways"]


def schedule(reading: Reading, shape: Shape, nodes: Ints | slice = slice(None)) -> Forest:
    """A forest whose `places` are those of the chosen nodes; "both-ways" has two for each."""
    if reading in ("constituency", "dependency"):
        forest = Forest.of(shape.sizes, shape.whole)
        return Forest(*forest[:-1], forest.places[nodes])
    firsts, lengths = first_tokens(shape.sizes)[nodes], shape.sizes[nodes]
    if reading == "forward":
        return chains(firsts, lengths)
    return chains(np.column_stack([firsts, -firsts - lengths]).ravel(), lengths.repeat(2))


def chains(starts: Ints, lengths: Ints) -> Forest:
    """Runs of tokens, read a token at a time: a run is a tree that branches to the left.

    A start of ``~t`` reads backward from token t. Runs with the same start share one chain.
    """
    starts, owners = np.unique(starts, return_inverse=True)
    longest = np.zeros_like(starts)
    np.maximum.at(longest, owners, lengths)
    sizes = (longest.repeat(2 * longest - 1) - counts_up_to(2 * longest - 1)).clip(min=1)
    tokens = starts.repeat(longest) + counts_up_to(longest)
    roots = (2 * longest - 1).cumsum() - (2 * longest - 1)
    forest = Forest.of(sizes)
    return forest._replace(
        tokens=np.where(tokens < 0, ~tokens, tokens)[forest.tokens],
        places=forest.places[(roots + longest)[owners] - lengths],
    )
