"""Ready-made parses: CoNLL-U, and the parent files of Tai et al.'s program."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, repeat
from pathlib import Path

import numpy as np

from rootward.core.arrays import Ints
from rootward.core.dependencies import ROOT, Shape
from rootward.core.errors import InputError
from rootward.text.dependencies import Parse, parse, shape_of
from rootward.text.files import format_suffix, open_text
from rootward.text.spelling import normalize


class DependencyTrees:
    """Parses sentences: by looking each up among those at `path`, or else with spaCy."""

    def __init__(self, path: Path | None) -> None:
        self._path, parses = path, read_dependencies(path) if path else ()
        self._known = {_words(found.tokens): found for found in parses}

    def __call__(self, sentences: Sequence[Sequence[str]]) -> Shape:
        if not self._path:
            return shape_of(parse(sentences))
        if missing := [tokens for tokens in sentences if _words(tokens) not in self._known]:
            raise InputError(f"{self._path} has no parse with the tokens: {' '.join(missing[0])}")
        return shape_of(self._known[_words(tokens)] for tokens in sentences)


def _words(tokens: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(normalize, tokens))


def read_dependencies(path: Path) -> Iterator[Parse]:
    """The parses in a file, or in all such files under a folder."""
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.suffix == ".parents" or file.name == "dparents.txt":
            yield from _parent_file(file)
        elif not path.is_dir() or format_suffix(file) == ".conllu":
            yield from _conllu(file)


def read_constituencies(folder: Path) -> Iterator[tuple[list[str], Ints]]:
    """The tokens and node sizes of each binary tree in the ``.cparents`` files under a folder."""
    for path in sorted(folder.rglob("*.cparents")):
        for number, (words, parents) in enumerate(_beside(path, path.with_suffix(".toks")), 1):
            heads = _heads(parents, 2 * len(words) - 1, f"{path}, line {number}")
            covered = defaultdict[int, list[int]](list)
            for token in range(len(words)):
                for node in _ancestry(token, heads):
                    covered[node].append(token)
            spans = {
                (span[0], -len(span)) for span in covered.values() if span[-1] - span[0] < len(span)
            }
            if len(spans) != len(heads) or (0, -len(words)) not in spans:
                raise InputError(f"{path}, line {number}: the parents do not make a binary tree")
            yield words, np.array([-length for _, length in sorted(spans)])


def _conllu(path: Path) -> Iterator[Parse]:
    with open_text(path) as lines:
        for is_blank, block in groupby(enumerate(lines, 1), lambda line: line[1].isspace()):
            numbered = [
                (at, line.rstrip("\r\n").split("\t")) for at, line in block if line[0] != "#"
            ]
            if is_blank or not numbered:
                continue
            if short := [at for at, row in numbered if len(row) < 8]:
                raise InputError(f"{path}, line {short[0]}: CoNLL-U has ten fields, parted by tabs")
            rows = [row for _, row in numbered if row[0].isdecimal()]  # not "3-4" or "5.1"
            heads = _heads([row[6] for row in rows], len(rows), f"{path}, line {numbered[0][0]}")
            yield Parse([row[1] for row in rows], heads, [row[7] for row in rows])


def _parent_file(path: Path) -> Iterator[Parse]:
    tokens, relations = path.with_suffix(".toks"), path.with_suffix(".rels")
    if path.suffix == ".txt":
        tokens, relations = path.with_name("sents.toks"), path.with_name("rels.txt")
    named = _rows(relations) if relations.exists() else repeat([])
    for number, (words, parents) in enumerate(_beside(path, tokens), 1):
        heads = _heads(parents, len(words), f"{path}, line {number}")
        yield Parse(words, heads, next(named, []) or ["dep"] * len(words))


def _beside(parents: Path, tokens: Path) -> Iterator[tuple[list[str], list[str]]]:
    words, numbers = list(_rows(tokens)), list(_rows(parents))
    if len(words) != len(numbers):
        raise InputError(f"{parents} and {tokens} differ in their number of lines")
    return zip(words, numbers, strict=True)


def _rows(path: Path) -> Iterator[list[str]]:
    with open_text(path) as lines:
        yield from [line.strip(" \r\n").split(" ") for line in lines if not line.isspace()]


def _heads(numbers: Sequence[str], count: int, where: str) -> list[int]:
    """From numbers that count from 1, with 0 for a root."""
    heads = [int(number) - 1 for number in numbers if number.isdecimal() and int(number) <= count]
    if not 0 < len(heads) == len(numbers) == count:
        raise InputError(f"{where}: expected {count} heads, each from 0 to {count}")
    if any(len(list(_ancestry(node, heads))) > count for node in range(count)):
        raise InputError(f"{where}: the heads go round in a circle")
    return heads


def _ancestry(node: int, heads: Sequence[int]) -> Iterator[int]:
    """A node and those above it; one too many of them, if they never reach a root."""
    for _ in range(len(heads) + 1):
        yield node
        if (node := heads[node]) == ROOT:
            return
