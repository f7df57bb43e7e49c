"""Rootward beside its peers, in one run: python benchmarks/speed.py

Run it on an idle Linux machine. It prints tables of docs/performance.md, and draws docs/peers.png.
"""

import os
import sys
from functools import partial
from pathlib import Path

import numpy as np
import peers
from matplotlib.figure import Figure
from timing import COMMAND, DOMAINS, run, seconds, table, unlabelled

import rootward
from rootward.corpora.locations import locate
from rootward.corpora.treebanks import detokenize

CHART = Path(__file__).parents[1] / "docs" / "peers.png"
MILLION = """
import itertools, rootward, sys
lines = itertools.islice(itertools.cycle(sys.stdin.read().splitlines()), 1_000_000)
assert sum(1 for _ in rootward.load().pipe(lines)) == 1_000_000
print(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1])
"""


def beside_peers(texts, labels):
    """Each tool's sentences a second, and its accuracy."""
    quick = {"Rootward": rootward.load(threads=1).scores, "VADER": peers.vader()}
    quick["TextBlob"] = peers.textblob()
    times = seconds(*(partial(tool, texts) for tool in quick.values()), rounds=9)
    answers = {name: tool(texts) for name, tool in quick.items()}
    distilbert = peers.distilbert()
    times += seconds(lambda: answers.update({"DistilBERT, int8": distilbert(texts)}), rounds=1)
    for (name, scores), taken in zip(answers.items(), times, strict=True):
        agreement = (np.sign(scores) * np.sign(labels - 2))[labels != 2]
        yield name, len(texts) / taken, 50 + 50 * agreement.mean()  # a score of zero is half right


def draw(points):
    figure = Figure(figsize=(6.4, 2.7), layout="constrained")
    axes = figure.subplots()
    for name, rate, accuracy in points:
        is_ours = name == "Rootward"
        colour, label = ("#1456a8", "Rootward, every phrase") if is_ours else ("#555555", name)
        axes.plot(rate, accuracy, "o", color=colour, markersize=10 if is_ours else 7)
        style = {"color": colour, "weight": "bold" if is_ours else "normal", "ha": "center"}
        axes.annotate(label, (rate, accuracy), (0, 9), textcoords="offset points", **style)
    axes.set(xscale="log", xlim=(25, 100_000), ylim=(60, 100), ylabel="right sign, %")
    axes.set_xlabel("sentences a second on one core (Stanford Sentiment Treebank)")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#eeeeee")
    figure.savefig(CHART, dpi=100, metadata={"Software": None})


def by_domain(treebank):
    one, two = (rootward.load(threads=count).scores for count in (1, 2))
    vader = peers.vader()
    domains = {name: unlabelled(name, None)[-20_000:] for name in DOMAINS}
    sentences = domains["products-amazon"]
    reviews = [" ".join(sentences[at : at + 5]) for at in range(0, len(sentences), 5)]
    others = {
        "the same products, five sentences a text": reviews,
        "SST test, ten times": treebank * 10,
    }
    for name, texts in (domains | others).items():
        ours, shared, theirs = seconds(*(partial(tool, texts) for tool in (one, two, vader)))
        rates = (f"{len(texts) / taken:,.0f}" for taken in (ours, theirs))
        yield name, *rates, f"{theirs / ours:.2f}", f"{ours / shared:.2f}"


def start_and_memory(texts):
    commands = {
        '`rootward analyze "A fine film."`': [COMMAND, "analyze", "A fine film."],
        "`rootward --help`": [COMMAND, "--help"],
        '`python -c "import numpy, onnxruntime"`': [
            sys.executable,
            "-c",
            "import numpy, onnxruntime",
        ],
    }
    times = seconds(*(partial(run, *words) for words in commands.values()), rounds=9)
    yield from ((name, f"{taken:.2f} s") for name, taken in zip(commands, times, strict=True))
    analyzer, words = rootward.load(), [word for word in " ".join(texts).split() if word.isalpha()]
    for count in 2_000, 20_000:
        (taken,) = seconds(partial(analyzer, " ".join(words[:count])))
        yield f"A run-on of {count:,} words", f"{1000 * taken:.0f} ms"
    peak = int(run(sys.executable, "-c", MILLION, input="\n".join(texts).encode()))
    yield "Peak memory of `pipe` over a million sentences", f"{peak / 1000:.0f} MB"


def main():
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    trees = rootward.read_trees(locate("sst/test"))
    texts = [detokenize(tree.tokens) for tree in trees]
    table(("Texts", "Rootward /s", "VADER /s", "Ratio", "Two cores against one"), by_domain(texts))
    table(("Measure", "Result"), start_and_memory(texts))
    points = list(beside_peers(texts, np.array([tree.labels[0] for tree in trees])))
    draw(points)
    table(
        ("SST test", "Sentences/s", "Rootward's lead", "Right sign, %"),
        (
            (name, f"{rate:,.0f}", f"{points[0][1] / rate:.3g}×", f"{accuracy:.1f}")
            for name, rate, accuracy in points
        ),
    )


if __name__ == "__main__":
    main()
