"""A classifier's examples, and the rows that are held out to judge it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np

from rootward.core.arrays import Ints
from rootward.core.errors import InputError
from rootward.corpora.labelled import Labelled, phrases_of, read_layout
from rootward.corpora.locations import locate
from rootward.corpora.treebanks import read_trees
from rootward.training.settings import ClassData

FOLDS = 5
MAX_CLASSES = 500
_LONGEST_RUN = 60


@dataclass(frozen=True)
class Corpus:
    """`phrases` are the distinct labelled parts of the training texts."""

    classes: list[str]
    train: Sequence[Labelled]
    dev: Sequence[Labelled] = ()
    phrases: Sequence[Labelled] = ()
    sources: dict[str, Path] = field(default_factory=dict)

    @classmethod
    def of(cls, examples: Sequence[Labelled]) -> Self:
        classes = sorted({one.label for one in examples})
        if len(classes) < 2:
            found = f"every label is {classes[0]!r}" if classes else "no row has a text and a label"
            raise InputError(f"a classifier needs two classes or more, but {found}")
        if len(classes) > min(MAX_CLASSES, 0.75 * len(examples)):
            raise InputError(
                f"{len(examples):,} rows have {len(classes):,} different labels: classes need "
                f"several examples each, and may number {MAX_CLASSES} at most"
            )
        return cls(classes, examples)

    @classmethod
    def read(cls, data: ClassData) -> "Corpus":
        sources = {"train": locate(data.train)} | ({"dev": locate(data.dev)} if data.dev else {})
        whole = cls.of(read_layout(sources["train"], data.layout))
        fold = whole if data.dev else whole.holding_out(0)
        train, dev = fold.train, read_layout(sources["dev"], data.layout) if data.dev else fold.dev
        trees = read_trees(sources["train"]) if data.layout == "trees" else []
        phrases = list(dict.fromkeys(one for tree in trees for one in phrases_of(tree)))
        classes = sorted({one.label for one in (*train, *dev, *phrases)})
        return cls(classes, train, dev, phrases, sources)

    def holding_out(self, fold: int) -> "Corpus":
        """Each class's rows go to the folds in runs, since neighbours often share a source.

        Copies of a text stay together, and the only text of a class is never held out.
        """
        distinct = list(dict.fromkeys(self.train))
        sizes, seen = Counter(one.label for one in distinct), Counter[str]()
        folds: dict[str, int] = {}
        for text, label in distinct:
            run = max(1, min(sizes[label] // (2 * FOLDS), _LONGEST_RUN))
            turn = seen[label] // run + self.classes.index(label)
            folds.setdefault(text, turn % FOLDS if sizes[label] > 1 else -1)
            seen[label] += 1
        train = [one for one in self.train if folds[one.text] != fold]
        return Corpus(self.classes, train, [one for one in self.train if folds[one.text] == fold])

    def numbers(self, examples: Sequence[Labelled]) -> Ints:
        places = {name: place for place, name in enumerate(self.classes)}
        return np.array([places[one.label] for one in examples], np.int64)
