"""Ready-made parses: CoNLL-U, and the parent files of Tai et al.'s program."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, repeat
from pathlib import Path

import numpy as np

from rootward.core.arrays import Ints
from rootward.core.dependencies import ROOT, Shape
from rootward.core.errors import InputError
from rootward.core.tree import MAX_TOKENS, preorder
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
            where = f"{path}, line {number}"
            yield words, _binary_sizes(_heads(parents, 2 * len(words) - 1, where), where)


def _binary_sizes(heads: Sequence[int], where: str) -> Ints:
    """From each node's parent, with the leaves first."""
    below, leaves = _dependents(heads), len(heads) // 2 + 1
    spans = {leaf: (leaf, leaf + 1) for leaf in range(leaves)}
    for node in reversed(_from_the_roots(below)):
        parts = sorted(spans[child] for child in below[node])
        if node >= leaves and len(parts) == 2 and parts[0][1] == parts[1][0]:
            spans[node] = parts[0][0], parts[1][1]
        elif node >= leaves or parts:
            raise InputError(f"{where}: the parents do not make a binary tree")
    return np.array([end - start for start, end in preorder(spans.values())])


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
            words, heads, relations = ([row[field] for row in rows] for field in (1, 6, 7))
            yield _checked(words, heads, relations, f"{path}, line {numbered[0][0]}")


def _parent_file(path: Path) -> Iterator[Parse]:
    tokens, names = path.with_suffix(".toks"), path.with_suffix(".rels")
    if path.suffix == ".txt":
        tokens, names = path.with_name("sents.toks"), path.with_name("rels.txt")
    named = _rows(names) if names.exists() else repeat([])
    for number, (words, parents) in enumerate(_beside(path, tokens), 1):
        relations = next(named, []) or ["dep"] * len(words)
        yield _checked(words, parents, relations, f"{path}, line {number}")


def _checked(words: list[str], heads: list[str], relations: list[str], where: str) -> Parse:
    if len(words) > MAX_TOKENS:
        raise InputError(f"{where}: a sentence may have at most {MAX_TOKENS:,} words")
    if len(relations) != len(words):
        raise InputError(f"{where}: there are {len(words)} words and {len(relations)} relations")
    return Parse(words, _heads(heads, len(words), where), relations)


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
    heads = [int(number) - 1 for number in numbers if number.isdecimal() and len(number) < 10]
    if not 0 < len(heads) == len(numbers) == count or max(heads) >= count:
        raise InputError(f"{where}: expected {count} heads, each from 0 to {count}")
    if len(_from_the_roots(_dependents(heads))) < count:
        raise InputError(f"{where}: the heads go round in a circle")
    return heads


def _dependents(heads: Sequence[int]) -> dict[int, list[int]]:
    below = defaultdict[int, list[int]](list)
    for node, head in enumerate(heads):
        below[head].append(node)
    return below


def _from_the_roots(below: Mapping[int, list[int]]) -> list[int]:
    """The nodes that hang from a root, each after its head."""
    nodes = list(below[ROOT])
    for node in nodes:
        nodes += below[node]
    return nodes
