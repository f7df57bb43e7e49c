"""`core.attachment`'s rule for a GPU: all phrases that pull toward each other join at once.

The number of rounds is known beforehand, so the host never waits for one. On a CPU, that module's
stack is the quicker, by ten times for a lone sentence.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from rootward.core.attachment import DEEPEST, fenced
from rootward.core.tree import MAX_TOKENS


def attach_in_step(pulls: Tensor, lengths: Sequence[int]) -> Tensor:
    """The node sizes of one tree a sentence, from the [tokens, 2] left and right pulls."""
    (left, right), count = fenced(pulls, lengths), len(pulls)
    tokens = torch.arange(count, device=pulls.device)
    lasts = tokens  # of the largest phrase so far that starts at each token
    firsts = torch.arange(count + 1, device=pulls.device)  # of that phrase's parent; and a spare
    for _ in range(min(max(lengths) - 1, DEEPEST)):
        is_growing, following = right[lasts] > left, (lasts + 1).clamp(max=count - 1)
        joins = is_growing & ~is_growing[following]
        firsts.scatter_(0, following.where(joins, count), tokens)
        lasts = lasts[following].where(joins, lasts)

    # Pre-order is by first token, and then from large to small. A sentence's start has no parent.
    firsts, scale = firsts[:-1], MAX_TOKENS + 1
    parents = (firsts * scale - (lasts - firsts + 1)).where(firsts < tokens, count * scale)
    keys = torch.cat([tokens * scale - 1, parents]).sort().values
    return -keys[: 2 * count - len(lengths)] % scale
