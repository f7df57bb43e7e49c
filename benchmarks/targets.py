"""Sentiment toward a target, against CEBaB's aspect labels: python benchmarks/targets.py

A case is a review that names an aspect which its labellers marked positive or negative. An answer
is right if its score has that sign.
"""

import csv

import numpy as np

import rootward
from rootward.corpora.locations import locate

ASPECTS = {
    "food": ["food"],
    "service": ["service"],
    "ambiance": ["ambiance", "ambience", "atmosphere"],
    "noise": ["noise"],
}


def cases():
    """The aspect, and whether the target's, its sentences' and the document's scores are right."""
    with locate("data:sentiment/check/cebab.csv").open(encoding="utf-8") as file:
        reviews = list(csv.DictReader(file))
    documents = rootward.load().pipe(review["text"] for review in reviews)
    for review, document in zip(reviews, documents, strict=True):
        for aspect, names in ASPECTS.items():
            if review[aspect] in ("Positive", "Negative") and (opinion := document.toward(*names)):
                naming = [s.phrases[0] for s in document.sentences if s.phrases_about(*names)]
                answers = opinion, rootward.Opinion(naming), document
                yield aspect, [(a.score > 0) == (review[aspect] == "Positive") for a in answers]


def main():
    found = list(cases())
    print("| Aspect | Cases | Target, % | Its sentences, % | Document, % |\n|---|---|---|---|---|")
    for name in *ASPECTS, "all":
        right = np.array([answers for aspect, answers in found if name in (aspect, "all")])
        figures = " | ".join(f"{100 * share:.1f}" for share in right.mean(axis=0))
        print(f"| {name} | {len(right)} | {figures} |")


if __name__ == "__main__":
    main()
