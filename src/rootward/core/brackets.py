"""Reads and writes bracketed trees, such as ``(3 (2 a) (3 (3 fine) (2 film)))``."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from rootward.core.arrays import Ints
from rootward.core.errors import TreeSyntaxError
from rootward.core.tree import MAX_TOKENS, UNLABELLED, Tree, first_tokens, preorder

# Only ASCII space parts items: some of the Sentiment Treebank's tokens hold a no-break space.
_ITEM = re.compile(r"[()]|[^\s()]+", re.ASCII)
_LABELS = {str(label): label for label in range(UNLABELLED, 5)}


@dataclass
class _Bracket:
    label: int = UNLABELLED
    child_starts: list[int] = field(default_factory=list)


def parse_trees(
    lines: Iterable[str], source: str = "<text>", *, ignore_labels: bool = False
) -> Iterator[Tree]:
    """The trees in some lines of text, made binary.

    A unary chain becomes one node with the outermost label. A wider node branches to the right,
    through unlabelled nodes. `ignore_labels` admits any label, such as a Penn category.
    """
    brackets: list[_Bracket] = []
    tokens: list[str] = []
    spans: dict[tuple[int, int], int] = {}
    previous, first_line = "", 0
    for number, line in enumerate(lines, 1):
        for item in _ITEM.findall(line):
            if brackets and (len(tokens) > MAX_TOKENS or len(brackets) > 2 * MAX_TOKENS):
                cause = f"the tree that starts here is unclosed, or past {MAX_TOKENS:,} words"
                raise TreeSyntaxError(source, first_line, cause)
            if item == "(":
                if brackets:
                    brackets[-1].child_starts.append(len(tokens))
                else:
                    tokens, spans, first_line = [], {}, number
                brackets.append(_Bracket())
            elif not brackets:
                raise TreeSyntaxError(source, number, f"{item[:40]!r} stands outside any tree")
            elif item == ")":
                if not brackets[-1].child_starts:
                    raise TreeSyntaxError(source, number, "a bracket holds no word")
                _close(brackets.pop(), len(tokens), spans)
                if not brackets:
                    yield _tree_of(tokens, spans)
            elif previous != "(":
                brackets[-1].child_starts.append(len(tokens))
                spans[len(tokens), len(tokens) + 1] = UNLABELLED
                tokens.append(item.replace("-LRB-", "(").replace("-RRB-", ")"))
            elif not ignore_labels:
                if item not in _LABELS:
                    cause = f"the label {item[:40]!r} is not a class from 0 to 4, or -1 for none"
                    raise TreeSyntaxError(source, number, cause)
                brackets[-1].label = _LABELS[item]
            previous = item
    if brackets:
        cause = f"the tree that starts here lacks {len(brackets)} closing bracket(s)"
        raise TreeSyntaxError(source, first_line, cause)


def _close(bracket: _Bracket, end: int, spans: dict[tuple[int, int], int]) -> None:
    for start in bracket.child_starts:
        spans.setdefault((start, end), UNLABELLED)
    if bracket.label != UNLABELLED:
        spans[bracket.child_starts[0], end] = bracket.label


def _tree_of(tokens: list[str], spans: dict[tuple[int, int], int]) -> Tree:
    nodes = preorder(spans)
    sizes = np.array([end - start for start, end in nodes])
    return Tree(tokens, sizes, np.array([spans[span] for span in nodes]))


def format_tree(tokens: Iterable[str], sizes: Ints, labels: Iterable[object]) -> str:
    """A tree on one line, which `parse_trees` reads back."""
    closings = np.bincount(first_tokens(sizes) + sizes)[1:].tolist()
    leaves = (
        token.replace("(", "-LRB-").replace(")", "-RRB-") + ")" * closing
        for token, closing in zip(tokens, closings, strict=True)
    )
    return " ".join(
        f"({label} {next(leaves)}" if size == 1 else f"({label}"
        for size, label in zip(sizes.tolist(), labels, strict=True)
    )
