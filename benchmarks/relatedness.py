"""Relatedness beside WordLlama and MiniLM on one core, then a search of a million sentences.

Run as: python benchmarks/relatedness.py [MODEL]
"""

import os
import sys
import tempfile
from functools import partial
from itertools import chain, cycle, islice
from pathlib import Path

import numpy as np
import peers
from timing import DOMAINS, seconds, table, unlabelled

import rootward
from rootward.corpora.locations import locate
from rootward.corpora.pairs import read_pairs
from rootward.evaluation.metrics import correlations

MODEL = sys.argv[1] if sys.argv[1:] else None
QUERIES = "the battery drains fast", "rude waiter", "a moving story about a family", "it broke"


def cosines(encode, a, b):
    a, b = encode(list(a)), encode(list(b))
    return (a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)


def accuracy_and_speed():
    relater = rootward.load_relater(MODEL, threads=1)
    encoders = {
        "Rootward": relater.vectors,
        "WordLlama": peers.wordllama(),
        "all-MiniLM-L6-v2": peers.minilm(int8=False),
        "all-MiniLM-L6-v2, int8": peers.minilm(int8=True),
    }
    sts = list(zip(*read_pairs(locate("stsb/test"), (0, 5)), strict=True))
    sick = list(zip(*read_pairs(locate("sick/test")), strict=True))
    lines = (Path(__file__).parent / "sets/triples.txt").read_text().splitlines()[1:]
    said, reworded, denied = zip(*(line.split(" | ") for line in lines), strict=True)
    texts = [*sts[0], *sts[1]]
    times = seconds(*(partial(encode, texts) for encode in encoders.values()), rounds=3)

    def row(name, taken):
        score = relater.scores if name == "Rootward" else partial(cosines, encoders[name])
        return (
            name,
            f"{correlations(score(*sts[:2]), np.array(sts[2]))['spearman'] / 100:.3f}",
            f"{correlations(score(*sick[:2]), np.array(sick[2]))['pearson'] / 100:.3f}",
            f"{(score(said, reworded) > score(said, denied)).sum()} of {len(said)}",
            f"{len(texts) / taken:,.0f}",
        )

    header = ["Model", "STS-B test, Spearman", "SICK test, Pearson", "Paraphrase wins", "Texts/s"]
    table(header, map(row, encoders, times))


def searching():
    lines = list(chain.from_iterable(unlabelled(name, None) for name in DOMAINS))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "index")
        texts = islice(cycle(lines), 1_000_000)
        index = rootward.Index.build(texts, path, relater=rootward.load_relater(MODEL))
        times = seconds(*(partial(index.search, query) for query in QUERIES))
        figures = f"{len(index):,}", f"{path.stat().st_size / 1e6:.0f}"
    table(["Sentences", "MB", "A query, ms"], [(*figures, f"{1e3 * max(times):.0f}")])


if __name__ == "__main__":
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    accuracy_and_speed()
    os.sched_setaffinity(0, cores)
    searching()
