"""Trees with what should be learned at each node, and the loss that teaches it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

import numpy as np
import torch
from torch import Tensor

from rootward.analyzer.batching import batches
from rootward.core.arrays import Bools, Floats, Ints
from rootward.core.dependencies import Shape
from rootward.core.sentiment import LABELS, POLARITIES
from rootward.core.tree import Tree, first_tokens, matching_nodes, node_depths, right_branching
from rootward.runtime.networks import BATCH_TOKENS, ParseSentences

# The targets of a class, with a last row for no label; and those of a polarity.
CLASS_TARGETS = np.eye(len(LABELS) + 1, len(LABELS), dtype=np.float32)
POLARITY_TARGETS: dict[str, Floats] = {
    "negative": CLASS_TARGETS[0] + CLASS_TARGETS[1],
    "neutral": CLASS_TARGETS[2],
    "positive": CLASS_TARGETS[3] + CLASS_TARGETS[4],
}


@dataclass(frozen=True, slots=True)
class Lesson:
    """One tree, or many laid end to end, with [nodes, classes] targets.

    A node's target is a distribution; or several ones, for "any of these classes"; or all zeros.
    `whole` marks the phrases of a dependency tree.
    """

    tokens: Sequence[str]
    sizes: Ints
    targets: Floats
    whole: Bools | None = None

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def shape(self) -> Shape:
        return Shape(self.sizes, self.whole)

    @property
    def depth(self) -> int:
        return int(node_depths(self.sizes).max())

    @classmethod
    def of(cls, tree: Tree) -> Self:
        return cls(tree.tokens, tree.sizes, CLASS_TARGETS[tree.labels])

    @classmethod
    def of_sentence(cls, tokens: Sequence[str], target: Floats) -> Self:
        """A sentence that is not parsed yet, with a target at its root alone."""
        targets = np.zeros((2 * len(tokens) - 1, len(LABELS)), np.float32)
        targets[0] = target
        return cls(tokens, right_branching(len(tokens)), targets)

    @classmethod
    def join(cls, lessons: Sequence[Self]) -> Self:
        sizes, whole, _ = Shape.join([lesson.shape for lesson in lessons])
        return cls(
            list(chain.from_iterable(lesson.tokens for lesson in lessons)),
            sizes.astype(np.intp),
            np.concatenate([lesson.targets for lesson in lessons], dtype=np.float32),
            whole,
        )

    def split(self) -> Iterator[Self]:
        """The trees that were joined."""
        root = token = 0
        while root < len(self.sizes):
            yield (lesson := self.subtree(root, token))
            root, token = root + len(lesson.sizes), token + len(lesson)

    def subtree(self, node: int, first_token: int) -> Self:
        size = int(self.sizes[node])
        nodes, tokens = slice(node, node + 2 * size - 1), slice(first_token, first_token + size)
        whole = None if self.whole is None else self.whole[nodes]
        return type(self)(self.tokens[tokens], self.sizes[nodes], self.targets[nodes], whole)

    def by_polarity(self) -> Self:
        """With three classes: a target allows any class of its own polarity."""
        sides = np.stack([POLARITY_TARGETS[polarity] for polarity in POLARITIES])
        return replace(self, targets=self.targets @ sides)

    def onto(self, shape: Shape) -> Self:
        """Other trees over the same tokens, with the targets of the phrases that they share."""
        sizes, whole, _ = shape
        nodes = matching_nodes(self.sizes, first_tokens(sizes), sizes)
        is_shared = nodes >= 0 if whole is None else whole & (nodes >= 0)
        return type(self)(self.tokens, sizes, self.targets[nodes] * is_shared[:, None], whole)


def reparsed(lessons: Iterable[Lesson], parse: ParseSentences) -> Iterator[Lesson]:
    """Each lesson on the tree that a parser finds for it."""
    for batch in batches(lessons, BATCH_TOKENS):
        yield from Lesson.join(batch).onto(parse([lesson.tokens for lesson in batch])).split()


def surprises(logits: Tensor, targets: Tensor) -> Tensor:
    """Each node's cross-entropy. Several ones share out their mass as the model now would."""
    log_probabilities = logits.float().log_softmax(dim=1)
    if (is_choice := targets.sum(dim=1, keepdim=True) > 1.5).any():
        shared = (log_probabilities.detach() - 1e4 * (1 - targets)).softmax(dim=1)
        targets = torch.where(is_choice, shared, targets)
    return -(targets * log_probabilities).sum(dim=1)
