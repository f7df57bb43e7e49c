"""Pretrained word vectors in GloVe's text format."""

from collections.abc import Container
from pathlib import Path

import numpy as np

from rootward.core.arrays import Floats
from rootward.core.errors import InputError
from rootward.corpora.locations import find_data
from rootward.text.files import open_text
from rootward.text.spelling import normalize

GLOVE = "glove"
_GLOVE_ZIP = "https://nlp.stanford.edu/data/glove.840B.300d.zip"


def find_vectors(name: str) -> Path:
    """The file of ``glove``; any other name is a path."""
    if name == GLOVE:
        return find_data("vectors/glove.840B.300d*.txt*", f"the text file from {_GLOVE_ZIP}")
    return Path(name)


def read_vectors(path: Path, commonest: int, wanted: Container[str]) -> dict[str, Floats]:
    """The first `commonest` words of a file, and the `wanted` ones after them, by normal form."""
    vectors: dict[str, Floats] = {}
    width = 0
    with open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            if not (line := line.rstrip()):
                continue
            width = width or line.count(" ")
            token, *values = line.rsplit(" ", width)  # a token may hold spaces
            word = normalize(token)
            if word not in vectors and (len(vectors) < commonest or word in wanted):
                try:
                    vectors[word] = np.array(values, np.float32).reshape(max(width, 2))
                except ValueError:
                    raise InputError(
                        f"{path}, line {number}: expected a word and its vector, as in GloVe's "
                        "files: numbers parted by spaces, as many on every line"
                    ) from None
    if not vectors:
        raise InputError(f"{path} holds no word vectors")
    return vectors
