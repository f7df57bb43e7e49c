"""What the benchmarks share."""

import gzip
import itertools
import re
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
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


@contextmanager
def serving():
    """The address and the process of a server on a free loopback port."""
    with subprocess.Popen([COMMAND, "serve", "--port", "0"], stderr=-1, text=True) as server:
        try:
            found = (re.search(r"http://\S+", line) for line in server.stderr)
            yield next(filter(None, found))[0], server
        finally:
            server.terminate()


def table(header, rows):
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def unlabelled(name, count=10_000):
    with gzip.open(locate(f"data:unlabelled/{name}.txt.gz"), "rt") as lines:
        return [line.strip() for line in itertools.islice(lines, count)]
