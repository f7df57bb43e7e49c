"""A short run of the fuzzer, and what longer ones found."""

import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

import rootward
from rootward.corpora.parses import read_constituencies, read_dependencies


@pytest.mark.skipif(sys.platform != "linux", reason="its caps are Linux's")
def test_damaged_input_is_read_or_refused_within_the_caps():
    fuzzer = Path(__file__).with_name("fuzz.py")
    done = subprocess.run([sys.executable, fuzzer, "600"], capture_output=True, text=True)
    assert done.stdout == "600 cases held\n", done.stderr


def test_a_long_unknown_word_takes_memory_in_proportion(analyzer):
    tracemalloc.start()
    (sentence,) = analyzer("xy" * 10_000).sentences
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(sentence.tokens) == 1
    assert peak < 5_000_000


def saved(folder, suffix, words, numbers):
    (folder / "a.toks").write_text("a " * words)
    (folder / f"a.{suffix}").write_text(" ".join(map(str, numbers)))
    return folder


def test_the_deepest_parses_are_read(tmp_path):
    (parse,) = read_dependencies(saved(tmp_path, "parents", 20_000, range(20_000)))
    assert parse.heads == list(range(-1, 19_999))
    inner = range(20_001, 40_000)
    saved(tmp_path, "cparents", 20_000, [inner[0], *inner, *inner[1:], 0])
    ((_, sizes),) = read_constituencies(tmp_path)
    assert sizes.tolist() == [*range(20_000, 1, -1), *[1] * 20_000]


@pytest.mark.parametrize(
    ("words", "heads", "cause"),
    [(2, [0, "9" * 5000], "expected 2 heads"), (20_001, range(20_001), "at most 20,000 words")],
)
def test_huge_parses_are_refused(tmp_path, words, heads, cause):
    with pytest.raises(rootward.InputError, match=f"line 1: .*{cause}"):
        list(read_dependencies(saved(tmp_path, "parents", words, heads)))
