"""Rootward beside VADER and int8 DistilBERT, in one run: python benchmarks/speed.py

Run it on an idle Linux machine. It prints the tables of docs/performance.md.
"""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
import peers
from timing import COMMAND, DOMAINS, run, seconds, table, unlabelled

import rootward
from rootward.corpora.locations import locate
from rootward.corpora.treebanks import detokenize

MILLION = """
import itertools, rootward, sys
lines = itertools.islice(itertools.cycle(sys.stdin.read().splitlines()), 1_000_000)
assert sum(1 for _ in rootward.load().pipe(lines)) == 1_000_000
print(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1])
"""


def beside_peers(texts, labels):
    tools = {"Rootward": rootward.load(threads=1).scores, "VADER": peers.vader()}
    times = seconds(*(lambda tool=tool: tool(texts) for tool in tools.values()), rounds=9)
    tools["DistilBERT, int8"] = distilbert = peers.distilbert()
    times += seconds(lambda: distilbert(texts), rounds=1)
    for (name, tool), taken in zip(tools.items(), times, strict=True):
        agreement = (np.sign(tool(texts)) * np.sign(labels - 2))[labels != 2]
        accuracy = 50 + 50 * agreement.mean()  # a score of zero is half right
        yield name, f"{len(texts) / taken:,.0f}", f"{times[0] / taken:.3f}", f"{accuracy:.1f}"


def by_domain():
    ours, vader = rootward.load(threads=1).scores, peers.vader()
    for name in DOMAINS:
        texts = unlabelled(name)
        times = seconds(lambda texts=texts: ours(texts), lambda texts=texts: vader(texts))
        yield name, *(f"{len(texts) / taken:,.0f}" for taken in times), f"{times[1] / times[0]:.2f}"


def by_interface(texts):
    one, every = rootward.load(threads=1), rootward.load()
    many = texts * 10

    def walk():
        return [p.score for d in one.pipe(many) for s in d.sentences for p in s.phrases]

    jobs = {
        "`scores`, one core": lambda: one.scores(many),
        "`scores`, all cores": lambda: every.scores(many),
        "`pipe`, reading each label, one core": lambda: [d.label for d in one.pipe(many)],
        "`pipe`, reading every phrase's score, one core": walk,
    }
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "texts.txt")
        source.write_text("\n".join(many), encoding="utf-8")
        for options in "json --level document", "json", "brackets", "tree", "html":
            jobs[f"`analyze --lines --format {options}`, with start-up"] = lambda options=options: (
                run(COMMAND, "analyze", "-i", source, "--lines", "--format", *options.split())
            )
        for name, taken in zip(jobs, seconds(*jobs.values(), rounds=3), strict=True):
            yield name, f"{len(many) / taken:,.0f}"


def latency_and_memory(texts):
    analyzer = rootward.load()
    (taken,) = seconds(lambda: [analyzer(text).score for text in texts])
    yield "One sentence alone, mean", f"{1000 * taken / len(texts):.2f} ms"
    ours, floor = seconds(
        lambda: run(COMMAND, "analyze", "A fine film."),
        lambda: run(sys.executable, "-c", "import numpy, onnxruntime"),
    )
    yield '`rootward analyze "A fine film."`', f"{ours:.2f} s"
    yield "Python importing NumPy and onnxruntime", f"{floor:.2f} s"
    words = [word for word in " ".join(texts).split() if word.isalpha()]
    for count in 2_000, 20_000:
        (taken,) = seconds(lambda count=count: analyzer(" ".join(words[:count])))
        yield f"A run-on of {count:,} words", f"{1000 * taken:.0f} ms"
    peak = int(run(sys.executable, "-c", MILLION, input="\n".join(texts).encode()))
    yield "Peak memory of `pipe` over a million sentences", f"{peak / 1000:.0f} MB"


def main():
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    trees = rootward.read_trees(locate("sst/test"))
    texts = [detokenize(tree.tokens) for tree in trees]
    labels = np.array([tree.labels[0] for tree in trees])
    header = "One core, SST test", "Sentences/s", "Against Rootward", "Right sign, %"
    table(header, beside_peers(texts, labels))
    table(("One core, 10,000 lines of", "Rootward /s", "VADER /s", "Ratio"), by_domain())
    table(("Interface", "Sentences/s"), by_interface(texts))
    table(("Measure", "Result"), latency_and_memory(texts))


if __name__ == "__main__":
    main()
