"""What `rootward adapt` gains on newspaper editorials: python benchmarks/adaptation.py

It learns from 2,000 rated sentences of Hutto and Gilbert, and is measured on 2,000 others.
"""

import csv
import random
import tempfile
from pathlib import Path

import numpy as np
from timing import COMMAND, run, seconds, table

import rootward
from rootward.corpora.locations import locate
from rootward.evaluation.treebank import evaluate
from rootward.store.folder import SHIPPED


def editorials():
    """Each sentence with its polarity. Those after the first 4,000 are for choosing settings."""
    with locate("data:sentiment/train/vader-editorials.csv").open(encoding="utf-8") as file:
        _, *rows = csv.reader(file)
    random.Random(0).shuffle(rows)
    sides = ["negative", "neutral", "positive"]
    return [(text, sides[np.digitize(float(rating), [-0.5, 0.5])]) for text, rating in rows]


def figures(model, rows):
    texts, polarities = zip(*rows, strict=True)
    found = np.array([document.polarity for document in rootward.load(model).pipe(texts)])
    general = evaluate(model, locate("sst/dev"))["raw_text_root_binary"]
    return f"{100 * (found == polarities).mean():.1f}", f"{general:.1f}"


def main():
    rows = editorials()
    with tempfile.TemporaryDirectory() as folder:
        source, model = Path(folder, "labels.csv"), Path(folder, "model")
        with source.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("text", "label"), *rows[:2000]])
        (taken,) = seconds(lambda: run(COMMAND, "adapt", source, "-o", model), rounds=1)
        models = {"Shipped": SHIPPED, f"Adapted, in {taken:.0f} s": model}
        header = "Model", "Editorials, three classes, %", "SST dev, binary, %"
        table(header, ([name, *figures(path, rows[2000:4000])] for name, path in models.items()))


if __name__ == "__main__":
    main()
