"""The model card's figures, beside VADER and DistilBERT: python benchmarks/accuracy.py [DIR]"""

import csv
import sys
from itertools import chain
from pathlib import Path

import behaviour
import numpy as np
import peers
from timing import table

import rootward
from rootward.corpora.locations import locate

CHECK_SETS = "uci-yelp", "dynasent-r1", "dynasent-r2", "tweeteval"
SIDES = {"negative": -1, "neutral": 0, "positive": 1}


def tools(model):
    """For each, a function from texts to their scores and their polarities: -1, 0 or 1."""
    analyzer, vader, distilbert = rootward.load(model), peers.vader(), peers.distilbert(int8=False)

    def ours(texts):
        return np.array([(one.score, SIDES[one.polarity]) for one in analyzer.pipe(texts)]).T

    def with_neutral_band(tool, band):
        return lambda texts: ((scores := tool(texts)), np.sign(scores) * (np.abs(scores) >= band))

    # VADER's band is its authors'. DistilBERT's is CheckList's: a probability from 1/3 to 2/3.
    return {
        "Rootward": ours,
        "VADER": with_neutral_band(vader, 0.05),
        "DistilBERT": with_neutral_band(distilbert, 1 / 3),
    }


def columns(name, *wanted):
    with locate(f"data:sentiment/check/{name}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [[row[column] for row in rows] for column in wanted]


def by_domain(tools):
    figures = {}
    for name in CHECK_SETS:
        texts, labels = columns(name, "text", "label")
        gold, answers = (
            np.array([SIDES[label] for label in labels]),
            [t(texts) for t in tools.values()],
        )
        binary = [50 + 50 * (np.sign(scores) * gold)[gold != 0].mean() for scores, _ in answers]
        figures[name] = binary + [100 * (sides == gold).mean() for _, sides in answers[:2]]
    figures["mean"] = np.mean(list(figures.values()), axis=0)
    return ([name, *(f"{figure:.1f}" for figure in row)] for name, row in figures.items())


def against_stars(tools):
    texts, stars = columns("cebab", "text", "stars")
    texts, stars = zip(
        *((t, int(s)) for t, s in zip(texts, stars, strict=True) if s.isdigit()), strict=True
    )
    gold = np.sign(np.array(stars) - 3)
    for name, tool in tools.items():
        scores, _ = tool(list(texts))
        right = 50 + 50 * (np.sign(scores) * gold)[gold != 0].mean()
        yield name, f"{np.corrcoef(scores, stars)[0, 1]:.3f}", f"{right:.1f}"


def main():
    every = tools(Path(sys.argv[1]) if sys.argv[1:] else None)
    header = chain(["Set"], (f"{name}, binary" for name in every))
    table([*header, "Rootward, three classes", "VADER, three classes"], by_domain(every))
    table(["CEBaB", "Pearson r with stars", "Right side of three stars, %"], against_stars(every))
    table(["CheckList, % failed", "Cases", *every], behaviour.checklist(every))
    table(["Kind, % right", "Sentences", *every], behaviour.hard_sentences(every))
    table(["Swapped", "Terms", *every], behaviour.identities(every))


if __name__ == "__main__":
    main()
