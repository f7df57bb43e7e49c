"""How a classifier did on the held-out rows."""

import io
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from rootward.core.arrays import Ints
from rootward.render.lettering import one_line
from rootward.tables.delimited import write_delimited


@dataclass(frozen=True)
class Scorecard:
    """`candidates` holds each one's guesses, and `guesses` those of the ones that were `kept`."""

    classes: list[str]
    labels: Ints
    candidates: Mapping[str, Ints]
    kept: list[str]
    guesses: Ints

    def accuracy(self, guesses: Ints) -> float:
        return 100 * float((guesses == self.labels).mean())

    def lines(self) -> Iterator[str]:
        yield f"accuracy in percent, on {len(self.labels):,} held-out rows"
        for name, guesses in self.candidates.items():
            yield f"  {self.accuracy(guesses):5.1f}  {name}"
        kept = f"a blend of {', '.join(self.kept)}" if self.kept[1:] else self.kept[0]
        yield f"  {self.accuracy(self.guesses):5.1f}  kept: {kept}"
        yield "\n  precision  recall     F1  majority's F1    rows  class"
        every = {"labels": range(len(self.classes)), "zero_division": 0}
        *ours, rows = precision_recall_fscore_support(self.labels, self.guesses, **every)
        majority = precision_recall_fscore_support(
            self.labels, self.candidates["majority"], **every
        )
        figures = 100 * np.column_stack([*ours, majority[2]])
        for name, count, (precision, recall, f1, least) in zip(
            self.classes, rows, figures, strict=True
        ):
            shown = (
                f"{precision:11.1f}{recall:8.1f}{f1:7.1f}{least:15.1f}"
                if count
                else f"{'too few rows to hold one out':>41}"
            )
            yield f"{shown}{int(count):8,}  {one_line(name)}"

    def confusion_csv(self) -> bytes:
        """A row for each true class, and a column for each predicted one."""
        counts = confusion_matrix(self.labels, self.guesses, labels=range(len(self.classes)))
        columns = [
            ("true \\ predicted", pa.string()),
            *((name, pa.int64()) for name in self.classes),
        ]
        file = io.StringIO(newline="")
        write_delimited(
            file, pa.schema(columns), [[self.classes, *counts.T.tolist()]], ",", escape=True
        )
        return file.getvalue().encode()
