"""`rootward classify` with no settings, on each test set: python benchmarks/classification.py"""

import csv
import sys
import tempfile
from pathlib import Path

import numpy as np
from timing import COMMAND, run, seconds, table

import rootward
from rootward.corpora.labelled import read_layout
from rootward.corpora.locations import locate

SETS = "trec", "zh-waimai", "ko-nsmc", "fa-sentipers"


def measured(name, train, test, *options):
    with tempfile.TemporaryDirectory() as folder:
        source, model = Path(folder, "train.csv"), Path(folder, "model")
        with source.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("text", "label"), *train])
        command = COMMAND, "classify", "train", source, "-o", model, *options
        (training,) = seconds(lambda: run(*command), rounds=1)
        classifier = rootward.load_classifier(model)
    texts, labels = zip(*test, strict=True)
    right = np.mean(
        [one.label == label for one, label in zip(classifier.predict(texts), labels, strict=True)]
    )
    return name, f"{len(train):,}", f"{100 * right:.1f}", f"{training:.0f}"


def jobs():
    for name in SETS:
        train, test = (
            read_layout(locate(f"data:classify/{name}/{split}.csv"), "table")
            for split in ("train", "test")
        )
        yield name, train, test
        if name in ("trec", "zh-waimai"):
            yield f"{name}-500", train[:500], test
    snippets = [
        read_layout(locate(f"web-snippets/{split}"), "last-word") for split in ("train", "test")
    ]
    yield "web-snippets", *snippets
    yield "web-snippets-glove", *snippets, "--vectors", locate("glove")


if __name__ == "__main__":
    chosen = (job for job in jobs() if job[0] in sys.argv[1:] or not sys.argv[1:])
    table(
        ["Set", "Rows", "Accuracy, %", "Training, s"],
        (measured(*job) for job in chosen),
    )
