"""The parser's loss: each gold phrase should be pulled toward its sibling."""

import numpy as np
import torch
from torch import Tensor

from rootward.core.arrays import Ints, counts_up_to
from rootward.core.tree import first_tokens, matching_nodes

_REACH = 32  # how far from a joint its contests go


def contests(sizes: Ints) -> tuple[Ints, Ints, Ints]:
    """The first and last token of spans, and the side that each should be pulled to.

    The side is positive for right and negative for left, and its size is the contest's weight.
    Every span that starts or ends at a joint of the tree, inside the phrase that the joint splits,
    should be pulled away from that joint. Whole phrases, which decoding meets, weigh most.
    """
    branches = (sizes > 1).nonzero()[0]
    left = sizes[branches + 1]
    joints = first_tokens(sizes)[branches] + left
    counts = (np.concatenate([left, sizes[branches] - left]) - 1).clip(max=_REACH)
    lengths = counts_up_to(counts) + 1
    sides = np.repeat([-1, 1], len(branches)).repeat(counts)
    firsts = np.tile(joints, 2).repeat(counts) - lengths * (sides < 0)
    weights = np.where(matching_nodes(sizes, firsts, lengths) >= 0, 3, 1)
    return firsts, firsts + lengths - 1, sides * weights


def attachment_loss(pulls: Tensor, sizes: Ints) -> Tensor:
    """The loss of [tokens, 2] pulls, summed over the contests of the trees."""
    first, last, side = (torch.as_tensor(part, device=pulls.device) for part in contests(sizes))
    margins = side.sign() * (pulls[last, 1] - pulls[first, 0]).float()
    return (side.abs() * torch.nn.functional.softplus(-margins)).sum()
