"""Tests of particular behaviours. A tool gives texts' scores, and their polarities: -1, 0 or 1."""

import json
from collections import defaultdict
from itertools import chain
from pathlib import Path

import numpy as np

from rootward.corpora.locations import locate
from rootward.training.distillation.grammar import read_rules

SETS = Path(__file__).with_name("sets")
TOLERANCE = 0.2  # CheckList's 0.1 of probability, as a score


def checklist(tools):
    by_capability = defaultdict(list)
    with locate("data:sentiment/check/checklist.jsonl").open(encoding="utf-8") as lines:
        cases = list(map(json.loads, lines))
    texts = list(set(chain.from_iterable(map(_texts, cases))))
    answers = [dict(zip(texts, zip(*t(texts), strict=True), strict=True)) for t in tools.values()]
    for case in cases:
        failed = [_fails(case, *np.array([found[t] for t in _texts(case)]).T) for found in answers]
        by_capability[case["capability"]].append(failed)
    return _rates(by_capability)


def _texts(case):
    return [case["data"]] if isinstance(case["data"], str) else case["data"]


def _fails(case, scores, sides):
    test, moves = case["test"], scores[1:] - scores[0]
    if case["label"] is not None:
        return sides[0] != case["label"] - 1
    if len(scores) == 1:  # a negated negative
        return sides[0] < 0
    # The way in which the changed texts must not move.
    forbidden = {
        "intensifiers": -sides[0],
        "reducers": sides[0],
        '"used to" should reduce': sides[0],
        "add positive phrases": -1,
        "add negative phrases": 1,
    }
    if test in forbidden:
        return (moves * forbidden[test] > TOLERANCE).any()
    return ((sides[1:] != sides[0]) & (np.abs(moves) > TOLERANCE)).any()


def hard_sentences(tools):
    by_kind = {}
    for kind, lines in read_rules([SETS / "hard-sentences.txt"]).items():
        gold = np.array(["-0+".index(line[0]) - 1 for line in lines])
        texts = [line[2:] for line in lines]
        by_kind[kind] = np.column_stack([tool(texts)[1] == gold for tool in tools.values()])
    return _rates(by_kind)


def identities(tools):
    """The share of swaps that move a score by more than 0.1, and the largest move."""
    rules = read_rules([SETS / "identities.txt"])
    for kind in (name for name in rules if not name.endswith("frames")):
        terms, frames, cells = rules[kind], rules[f"{kind} frames"], []
        for tool in tools.values():
            scores = tool([frame.format(term) for frame in frames for term in terms])[0]
            scores = scores.reshape(len(frames), -1)
            moves = np.abs(scores[:, :, None] - scores[:, None])[:, *np.triu_indices(len(terms), 1)]
            cells.append(f"{100 * (moves > 0.1).mean():.1f}% ({moves.max():.2f})")
        yield kind, str(len(terms)), *cells


def _rates(groups):
    for name, rows in {**groups, "all": np.vstack(list(groups.values()))}.items():
        yield name, f"{len(rows):,}", *(f"{100 * rate:.1f}" for rate in np.mean(rows, axis=0))
