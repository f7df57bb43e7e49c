"""Files of bracketed trees, and the Stanford Sentiment Treebank by name."""

import re
from collections.abc import Sequence
from pathlib import Path

from rootward.core.brackets import parse_trees
from rootward.core.errors import InputError
from rootward.core.tree import Tree
from rootward.corpora.locations import find_data
from rootward.text.files import open_text

SST_SPLITS = ("sst/train", "sst/dev", "sst/test")
_SST_ZIP = "https://nlp.stanford.edu/sentiment/trainDevTestTrees_PTB.zip"

_SPACE_NOT_TYPED = re.compile(
    r" (?=(?:[.,;:!?)%]+|''?|n't|'(?:s|re|ve|ll|d|m))(?: |$))|(?<=[(`$]) ", re.IGNORECASE
)


def find_treebank(name: str) -> Path:
    """The file of a split such as ``sst/dev``; any other name is a path."""
    if name in SST_SPLITS:
        return find_data(f"{name}.txt", f"{name.replace('sst', 'trees')}.txt from {_SST_ZIP}")
    return Path(name)


def read_trees(path: str | Path, *, ignore_labels: bool = False) -> list[Tree]:
    """Every tree in a file, made binary. `ignore_labels` admits Penn categories."""
    with open_text(Path(path)) as lines:
        trees = list(parse_trees(lines, str(path), ignore_labels=ignore_labels))
    if not trees:
        raise InputError(f"{path} holds no trees")
    return trees


def detokenize(tokens: Sequence[str]) -> str:
    """A treebank's sentence as a person would have typed it."""
    text = _SPACE_NOT_TYPED.sub("", " ".join(tokens))
    return text.replace("``", '"').replace("''", '"').replace("`", "'").replace("\\", "")
