"""Chooses the lines of a file that a teacher labels. A larger choice starts with a smaller one."""

import math
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from random import Random

from rootward.text.files import open_text
from rootward.text.sentences import segment

LONGEST = 56  # tokens
_ARTEFACTS = {"_num_": "2", "\\n": " ", "&amp;": "&"}  # of the public corpora
_DOUBT = 20  # added to each word's count in the file, and in proportion in the treebank


def at_random(path: Path, count: int) -> list[list[str]]:
    lines = _lines(path)
    Random(0).shuffle(lines)
    return _sentences(lines[:count])


def closest(path: Path, count: int, treebank: Iterable[Sequence[str]]) -> list[list[str]]:
    """Those whose words are likelier in the treebank than in the file (Moore and Lewis 2010)."""
    sentences = _sentences(_lines(path))
    ours, theirs = (Counter(map(str.lower, chain(*text))) for text in (treebank, sentences))
    scale = theirs.total() / ours.total()
    leaning = {
        word: math.log((scale * ours[word] + _DOUBT) / (seen + _DOUBT)) * word.isalpha()
        for word, seen in theirs.items()
    }
    sentences.sort(key=lambda tokens: -sum(leaning[t.lower()] for t in tokens) / len(tokens))
    return sentences[:count]


def _lines(path: Path) -> list[str]:
    with open_text(path) as file:
        return list(file)


def _sentences(lines: Iterable[str]) -> list[list[str]]:
    sentences = []
    for line in lines:
        for artefact, plain in _ARTEFACTS.items():
            line = line.replace(artefact, plain)
        sentences.append(list(map(sys.intern, segment(line, "none").tokens)))
    return [tokens for tokens in sentences if 0 < len(tokens) <= LONGEST]
