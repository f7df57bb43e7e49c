"""What the benchmarks share."""

import gzip
import itertools
import statistics
import subprocess
import sys
import time
from pathlib import Path

from rootward.corpora.locations import locate

COMMAND = Path(sys.executable).with_name("rootward")
DOMAINS = "movies-imdb", "products-amazon", "restaurants-yelp", "tweets"


def seconds(*jobs, rounds=5):
    """Each job's median time. The jobs take turns, so that a busy moment slows them alike."""
    times = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in times]


def run(*arguments, **options):
    return subprocess.run(arguments, check=True, stdout=subprocess.PIPE, **options).stdout


def table(header, rows):
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def unlabelled(name, count=10_000):
    with gzip.open(locate(f"data:unlabelled/{name}.txt.gz"), "rt") as lines:
        return [line.strip() for line in itertools.islice(lines, count)]
