"""The faults that users of other tools reported, in ``shared/cases.jsonl``."""

import pytest

import rootward


def words(document):
    return [token.text for sentence in document.sentences for token in sentence.tokens]


def test_tokens(analyzer, cases):
    (curly,) = cases["tokenising"]
    assert "n’t" in words(analyzer(curly))
    assert analyzer(curly).polarity == "negative"
    assert analyzer(curly).probabilities == analyzer(curly.replace("’", "'")).probabilities
    assert "n't" in words(analyzer(cases["negation"][1]))
    emoji, emoticon = cases["emoji"]
    assert words(analyzer(emoji))[-4:] == ["today", "😍", "😍", "😍"]
    assert words(analyzer(emoticon))[-1] == ":("


def test_sentences(analyzer, cases):
    unspaced, lines = cases["sentence-splitting"]
    assert len(analyzer(unspaced).sentences) == 2
    assert [line.text for line in analyzer(lines, split="lines").sentences] == lines.split("\n")


def test_offsets(analyzer, cases):
    (text,) = cases["offsets"]
    (sentence,) = analyzer(text).sentences
    assert ("Superb", 3, 9) in sentence.tokens
    assert all(text[span.start : span.end] == span.text for span in sentence.phrases)


def test_long_input(analyzer, cases):
    review, emoji = cases["long-input"]
    document = analyzer(review * 200)
    assert (len(document.sentences), document.polarity) == (200, "negative")
    assert len(words(analyzer(emoji * 5000))) == 10_000


def test_empty_input(analyzer, cases):
    (empty,) = cases["empty-input"]
    assert analyzer(empty).sentences == analyzer(empty + " \n").sentences == []


def test_tree_files(cases, tmp_path):
    path, (broken, wide) = tmp_path / "trees.txt", cases["tree-file"]
    path.write_text(broken)
    with pytest.raises(rootward.InputError, match=r"trees.txt, line 2: the label 'Leaky'"):
        rootward.read_trees(path)
    path.write_text(wide)
    (tree,) = rootward.read_trees(path)
    assert (len(tree.tokens), len(tree.sizes)) == (6, 11)


def test_determinism(analyzer, cases):
    repeated, lines = cases["determinism"][0], cases["determinism"][1].split("\n")
    assert len({analyzer(repeated).probabilities for _ in range(20)}) == 1
    alone = [analyzer(line).probabilities for line in lines]
    assert [document.probabilities for document in analyzer.pipe(lines)] == alone
    assert [document.probabilities for document in analyzer.pipe(lines[::-1])] == alone[::-1]
