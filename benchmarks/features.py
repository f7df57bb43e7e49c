"""Every feature through every interface, as one table: python benchmarks/features.py [WORD …]

Run it on an idle Linux machine; it takes about half an hour. With words, it runs only the rows
whose names hold one. Each row has a process of its own, in which its peer is timed too.
"""

import json
import os
import random
import resource
import sys
import tempfile
from pathlib import Path

from jobs import ROWS, prepare
from timing import DOMAINS, run, seconds, table, unlabelled

LONG_SENTENCES = 20_000
PEER_SENTENCES = 10_000


def measure(row, folder):
    os.chdir(folder)
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: row.cores])
    texts = Path("texts.txt").read_text(encoding="utf-8").split("\n")[: row.count]
    some = texts[:LONG_SENTENCES]
    long = [" ".join(some[at : at + row.joined]) for at in range(0, len(some), row.joined)]
    with row.start() as ready:  # which turns texts into a job, without the time to do so
        rounds = 1 if row.trains else 3 if row.starts_up else 200
        alone = sorted(seconds(*(ready([text]) for text in texts[:rounds]), rounds=1))[rounds // 2]
        many, joined = (seconds(ready(given), rounds=1)[0] for given in (texts, long))
    who = resource.RUSAGE_CHILDREN if row.starts_up or row.serves else resource.RUSAGE_SELF
    peak = resource.getrusage(who).ru_maxrss / 1000
    peer, sample = row.peer.start(), texts[:PEER_SENTENCES]
    (theirs,) = seconds(lambda: peer(sample), rounds=3)
    return (
        row.name + "*" * (len(texts) < 100_000) + "†" * (row.joined < 10_000),
        f"{1000 * alone:,.{2 if alone < 0.01 else 0}f}",
        f"{len(texts) / many:,.0f}",
        f"{len(some) / joined:,.0f}",
        f"{peak:,.0f}",
        f"{len(texts) / many / (len(sample) / theirs):.2g}× {row.peer.name}",
    )


def main(*words):
    texts = [text for domain in DOMAINS for text in unlabelled(domain, None)[-25_000:]]
    random.Random(0).shuffle(texts)
    chosen = [row for row in ROWS if not words or any(word in row.name for word in words)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "texts.txt").write_text("\n".join(texts), encoding="utf-8")

        def measured(row):
            prepare(row, Path(folder))
            printed = run(sys.executable, __file__, "--row", row.name, folder)
            return json.loads(printed.splitlines()[-1])

        header = "One sentence, ms", "100,000: sentences/s", "Long documents: sentences/s"
        table(["Feature", *header, "Peak MB", "Against the nearest peer"], map(measured, chosen))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--row"]:
        print(
            json.dumps(measure(next(row for row in ROWS if row.name == sys.argv[2]), sys.argv[3]))
        )
    else:
        main(*sys.argv[1:])
