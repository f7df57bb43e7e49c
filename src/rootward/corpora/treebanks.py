"""Files of bracketed trees, and their sentences as typed."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from rootward.core.brackets import parse_trees
from rootward.core.errors import InputError
from rootward.core.tree import Tree
from rootward.text.files import open_text

_CLINGS = re.compile(r"[.,;:!?)%]+|''?|n['’]?t|['’](?:s|re|ve|ll|d|m)", re.IGNORECASE)


def read_trees(path: str | Path, *, ignore_labels: bool = False) -> list[Tree]:
    """Every tree in a file, made binary. `ignore_labels` admits Penn categories."""
    with open_text(Path(path)) as lines:
        trees = list(parse_trees(lines, str(path), ignore_labels=ignore_labels))
    if not trees:
        raise InputError(f"{path} holds no trees")
    return trees


def as_typed(tokens: Sequence[str]) -> Iterator[str]:
    """Each token as a person would have typed it, with any space before it."""
    for previous, token in pairwise(["(", *tokens]):
        space = "" if previous[-1] in "(`$" or _CLINGS.fullmatch(token) else " "
        plain = token.replace("``", '"').replace("''", '"').replace("`", "'").replace("\\", "")
        yield space + (plain or token)


def detokenize(tokens: Sequence[str]) -> str:
    return "".join(as_typed(tokens))
