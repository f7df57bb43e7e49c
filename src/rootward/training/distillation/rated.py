"""The public sentences that people rated, as lessons."""

from pathlib import Path

import numpy as np

from rootward.core.arrays import Floats
from rootward.corpora.treebanks import read_trees
from rootward.tables.formats import read_table
from rootward.tables.table import Hints, texts
from rootward.text.sentences import segment
from rootward.training.lessons import POLARITY_TARGETS, Lesson

_CLASS_RATINGS = np.array([-2.9, -1.3, 0.0, 1.3, 2.9])  # where the classes lie, from -4 to 4


def read_rated(path: Path) -> list[Lesson]:
    """A file of trees, or a CSV file of texts with a polarity or a rating from -4 to 4."""
    if path.suffix != ".csv":
        return list(map(Lesson.of, read_trees(path)))
    rows = (
        (segment(text).tokens, label)
        for chunk in read_table(path, Hints()).chunks()
        for text, label in zip(*map(texts, chunk), strict=True)
    )
    return [Lesson.of_sentence(tokens, _target(label)) for tokens, label in rows if tokens]


def _target(label: str) -> Floats:
    if label in POLARITY_TARGETS:
        return POLARITY_TARGETS[label]
    nearness = np.exp(-2 * np.square(_CLASS_RATINGS - float(label)))
    target: Floats = (nearness / nearness.sum()).astype(np.float32)
    return target
