"""Fuzzes the readers of untrusted text, under caps on time and memory.

Run as: python tests/fuzz.py [CASES [SEED]]. A reader may refuse a case with an InputError. Any
other end, or a cap that is passed, prints the case and fails.
"""

import random
import resource
import signal
import sys
import tempfile
from contextlib import chdir, suppress
from pathlib import Path

import rootward
from rootward.core.brackets import format_tree, parse_trees
from rootward.core.dependencies import binarize
from rootward.corpora.parses import read_constituencies, read_dependencies
from rootward.server.corenlp.properties import read_properties, read_text

SECONDS = 5  # of processor time, for one case
MEMORY = 1_500_000_000
LONG = 60_000  # characters: linear work on so many takes a tenth of a second, and quadratic minutes
ODD = [*"\0\t\n\r\x0b\x1c\x85\xa0\xad\u0301\u200d\ufe0f\u2028\ud800²٣ßİ😍🇫", "\r\n", "9" * 5000]
ANALYZER = rootward.load(threads=1)


def text(case):
    for options in {}, {"split": "lines", "tokenized": True}:
        document = ANALYZER(case, **options)
        assert "".join(document.parts) == case
        for sentence in document.sentences:
            assert all(case[start:end] == word != "" for word, start, end in sentence.tokens)
            assert len(sentence.phrases) == 2 * len(sentence.words) - 1


def brackets(case):
    for ignore_labels in True, False:
        trees = list(parse_trees(case.split("\n"), ignore_labels=ignore_labels))[:20]
        for tree, document in zip(trees, ANALYZER.on_trees(trees), strict=True):
            (again,) = parse_trees([format_tree(tree.tokens, tree.sizes, tree.labels)])
            assert (again.tokens, again.sizes.tolist()) == (tree.tokens, tree.sizes.tolist())
            assert [token.text for token in document.sentences[0].tokens] == tree.tokens


def saved(case, name):
    Path(name).write_text(case, encoding="utf-8", errors="replace", newline="")
    return Path(name)


def dependencies(path):
    for parse in read_dependencies(path):
        assert binarize(parse.heads).sizes[0] == len(parse.tokens) == len(parse.relations)


def conllu(case):
    dependencies(saved(case, "a.conllu"))


def parents(case):
    counts = [len(line.strip(" \r").split(" ")) for line in case.split("\n") if line.strip()]
    saved("\n".join("a " * count for count in counts), "a.toks")
    dependencies(saved(case, "a.parents"))


def binary_parents(case):
    counts = [len(line.strip(" \r").split(" ")) for line in case.split("\n") if line.strip()]
    saved("\n".join("a " * (count // 2 + 1) for count in counts), "b.toks")
    for words, sizes in read_constituencies(saved(case, "b.cparents").parent):
        assert len(sizes) == 2 * len(words) - 1 == 2 * (sizes == 1).sum() - 1


def properties(case):
    with suppress(rootward.InputError):
        read_text(b"\xff\xfea\0", f"text/plain; charset={case[:2000]}")
    read_properties({"properties": case})


def chain(count):
    return " ".join(map(str, range(count)))


def comb(leaves):
    inner = range(leaves + 1, 2 * leaves)
    return " ".join(map(str, [inner[0], *inner, *inner[1:], 0]))


WORD = "{}\ta\t_\t_\t_\t_\t{}\tdep\t_\t_\n"
# Each reader, with good cases to damage and the pieces to damage them with.
READERS = {
    text: (
        ['Dr. Li didn\'t like it (at all)... :( "Why?" See www.a.com\n\n1. So so'],
        [*" .,!?\"'’():;-/@#&*_<aAI1…", *"n't 's www. http:// Dr. U.S dont xD @a. a-b 1,".split()],
    ),
    brackets: (
        ["(3 (2 a) (3 (4 fine) (-1 film)))\n( (NP (DT a) b c) )"],
        [*"() 05a", "(2 ", "(2 a)", "-1", "-LRB-", "-RRB", "))"],
    ),
    conllu: (
        [
            "# a\n" + "".join(map(WORD.format, [1, 2, 3, "3-4"], [2, 0, 2, "_"])),
            "".join(map(WORD.format, range(1, 6_000), range(6_000))),
        ],
        [*"0123-._# \t\n", WORD.format(1, 0), WORD.format(1, 1)],
    ),
    parents: (["2 0 2\n0 1 1 3", chain(15_000)], [*"012345 \n-", " 1", " 0"]),
    binary_parents: (["3 3 0\n5 4 4 5 0", comb(8_000)], [*"012345 \n-", " 5 5", " 0"]),
    properties: (
        [
            '{"annotators": "tokenize,sentiment", "timeout": 1}',
            "{'ssplit.eolonly': True}",
            "utf-16",
        ],
        [
            *"{}[]()\"',:\\-+*.1e",
            "not ",
            "\\ud800",
            "'outputFormat': ",
            "0x",
            "utf-",
            "''",
            "; a*=",
        ],
    ),
}


def damaged(draw, good, pieces):
    """With parts cut, or pieces put in: a few, or the same few over and over."""
    case = draw.choice([*good, good[0], ""])
    for _ in range(draw.randint(0, 3)):
        added = "".join(
            draw.choice(draw.choice([pieces, pieces, ODD])) for _ in range(draw.randint(0, 4))
        )
        if draw.random() < 0.1:
            added *= draw.choice([LONG, LONG // 20]) // (len(added) + 1)
        at = draw.randint(0, len(case))
        case = case[:at] + added + case[at + draw.randint(0, 3) :]
    return case


def overran(*_):
    raise TimeoutError(f"over {SECONDS} seconds")


def fuzz(cases=3_000, seed=0):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    signal.signal(signal.SIGPROF, overran)
    draw = random.Random(seed)
    for _ in range(cases):
        reader = draw.choice(list(READERS))
        case = damaged(draw, *READERS[reader])
        signal.setitimer(signal.ITIMER_PROF, SECONDS)
        try:
            with suppress(rootward.InputError):
                reader(case)
        except Exception as error:
            error.add_note(f"{reader.__name__}, {len(case):,} characters: {case[:300]!a}")
            raise
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"{cases:,} cases held")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        fuzz(*map(int, sys.argv[1:]))
