"""Training and inference on given trees, on one core, beside DyNet and DGL.

Run as: python benchmarks/training.py PYTHON, with the Python that tree_peers.py describes.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import torch
from timing import run, table

import rootward
from rootward.corpora.locations import locate
from rootward.training.loop import fit
from rootward.training.recipe import read_recipe
from rootward.training.run import train
from rootward.training.tasks import start_task

TREES, ROUNDS = 2_500, 3
TAI = "tai2015/sst-constituency"


def children_first(tree, rows):
    nodes, waiting, tokens = [], [], reversed(tree.tokens)
    for size, label in zip(tree.sizes[::-1], tree.labels[::-1].tolist(), strict=True):
        parts = [waiting.pop(), waiting.pop()] if size > 1 else [rows[next(tokens).lower()]]
        waiting.append(len(nodes))
        nodes.append([label, *parts])
    return nodes


def timed(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def trainer(name):
    recipe = read_recipe(name, epochs=1)
    task = start_task(recipe)
    task.examples, task.measure = task.examples[:TREES], dict
    return lambda: fit(task, recipe.training)


def main(python):
    os.sched_setaffinity(0, [0])
    torch.set_num_threads(1)
    training, test = (rootward.read_trees(locate(f"sst/{split}")) for split in ("train", "test"))
    words = dict.fromkeys(token.lower() for tree in training + test for token in tree.tokens)
    rows = {word: row for row, word in enumerate(words)}
    splits = {"train": training[:TREES], "test": test}
    job = {name: [children_first(tree, rows) for tree in trees] for name, trees in splits.items()}
    job = json.dumps(job | {"vocabulary": len(rows)}).encode()

    with tempfile.TemporaryDirectory() as folder:
        train(read_recipe(TAI, epochs=1), Path(folder))
        analyzer = rootward.load(folder, threads=1)
    tai, rntn = trainer(TAI), trainer("socher2013/corenlp")
    tai(), rntn()  # the first pass looks up each word

    def peer(name):
        printed = run(python, Path(__file__).with_name("tree_peers.py"), name, input=job)
        return json.loads(printed.splitlines()[-1])

    jobs = {
        "Rootward": lambda: (timed(tai), timed(lambda: list(analyzer.on_trees(test)))),
        "DyNet": lambda: peer("DyNet"),
        "DGL": lambda: peer("DGL"),
    }
    rounds = [{name: job() for name, job in jobs.items()} for _ in range(ROUNDS)]
    rates = {
        name: [
            count / statistics.median(one[name][at] for one in rounds)
            for at, count in enumerate([TREES, len(test)])
        ]
        for name in jobs
    }
    table(
        ["Trees/s", "Training", "Rootward's lead", "Inference", "Rootward's lead"],
        (
            [
                name,
                *(
                    c
                    for rate, ours in zip(own, rates["Rootward"], strict=True)
                    for c in (f"{rate:,.0f}", f"{ours / rate:.1f}×")
                ),
            ]
            for name, own in rates.items()
        ),
    )
    rate = TREES / statistics.median(timed(rntn) for _ in range(ROUNDS))
    print(f"\nThe RNTN at CoreNLP's settings trains on {rate:,.0f} trees/s.")


if __name__ == "__main__":
    main(sys.argv[1])
