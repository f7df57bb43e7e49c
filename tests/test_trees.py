import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import forest_sizes, forests, shapes, sizes_of

import rootward
from rootward.core.attachment import LONGEST_PIECE, attach
from rootward.core.brackets import format_tree, parse_trees
from rootward.core.errors import TreeSyntaxError
from rootward.core.forest import Forest
from rootward.core.tree import MAX_TOKENS, children, first_tokens, node_depths, root_nodes


def written_out(tree):
    return format_tree(tree.tokens, tree.sizes, tree.labels)


def parse(text, **options):
    return list(parse_trees(text.splitlines(), "trees.txt", **options))


@given(forests)
def test_a_forest_finds_each_branch_its_children_on_the_level_below(shapes):
    sizes = forest_sizes(shapes)
    forest = Forest.of(sizes)
    levels = np.split(forest.places.argsort(), (forest.leaf_counts + forest.branch_counts).cumsum())
    leaves, pairs = [], iter(forest.children)
    for level, leaf_count in enumerate(forest.leaf_counts):
        leaves.extend(levels[level][:leaf_count])
        for branch in levels[level][leaf_count:]:
            assert tuple(levels[level - 1][next(pairs)]) == tuple(
                children(first_tokens(sizes), sizes, branch)
            )
    assert first_tokens(sizes)[leaves].tolist() == forest.tokens.tolist()
    assert sorted(forest.places) == list(range(len(sizes)))


@given(shapes, st.data())
def test_brackets_round_trip(shape, data):
    sizes = sizes_of(shape)
    words = st.sampled_from(["a", "(", ":)", "3", "8\xa01/2", "😍"])
    tokens = [data.draw(words) for _ in range(sizes[0])]
    labels = [data.draw(st.integers(-1, 4)) for _ in sizes]
    (tree,) = parse(format_tree(tokens, np.array(sizes), labels))
    assert (tree.tokens, tree.sizes.tolist(), tree.labels.tolist()) == (tokens, sizes, labels)


@pytest.mark.parametrize(
    ("written", "binary"),
    [
        ("(3\n  (2 a)\n\n\t(4 gem))", "(3 (2 a) (4 gem))"),
        ("(1 (2 a) (2 b) (0 c))", "(1 (2 a) (-1 (2 b) (0 c)))"),
        ("(4 (3 (2 (1 a) (1 b))))", "(4 (1 a) (1 b))"),
        ("( (3 (-1 a) (3 b)) )", "(3 (-1 a) (3 b))"),
        ("(0 total mess)", "(0 (-1 total) (-1 mess))"),
        ("(3 (2 fine))", "(3 fine)"),
    ],
)
def test_trees_are_made_binary(written, binary):
    assert [written_out(tree) for tree in parse(written)] == [binary]


def test_penn_categories_are_read_on_request():
    (tree,) = parse("(ROOT (NP (DT A) (JJ fine) (NN film)))", ignore_labels=True)
    assert written_out(tree) == "(-1 (-1 A) (-1 (-1 fine) (-1 film)))"


@pytest.mark.parametrize(
    ("written", "line", "cause"),
    [
        ("(2 a)\n(Soggy (1 old) (2 box))", 2, "the label 'Soggy'"),
        ("(5 a)", 1, "the label '5'"),
        ("(2 a)\n\n(2 (2 a) (2 b)\n(2 c)", 3, "lacks 1 closing"),
        ("(2 a))", 1, "outside any tree"),
        ("My trees\n(2 a)", 1, "'My' stands outside"),
        ("(2 (2 a)\n(2))", 2, "holds no word"),
    ],
)
def test_a_broken_tree_names_its_file_line_and_cause(written, line, cause):
    with pytest.raises(TreeSyntaxError, match=f"trees.txt, line {line}: .*{cause}") as caught:
        parse(written)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_very_deep_tree_needs_no_recursion():
    text = "(2 (2 a) " * (MAX_TOKENS - 1) + "(2 b)" + ")" * (MAX_TOKENS - 1)
    (tree,) = parse(text)
    assert written_out(tree) == text
    assert len(Forest.of(tree.sizes).leaf_counts) == MAX_TOKENS
    with pytest.raises(TreeSyntaxError, match="past 20,000 words"):
        parse(f"(2 (2 a) {text})")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_tree_files_as_editors_save_them(tmp_path, encoding):
    (tmp_path / "t").write_bytes("\r\n(3 (2 crème) (3 brûlée))\r\n\r\n".encode(encoding))
    assert [tree.tokens for tree in rootward.read_trees(tmp_path / "t")] == [["crème", "brûlée"]]


@given(st.lists(st.integers(1, 200), min_size=1, max_size=4), st.integers(0, 99))
def test_any_pulls_give_one_whole_tree_a_sentence(lengths, seed):
    sizes = attach(np.random.default_rng(seed).normal(size=(sum(lengths), 2)), lengths)
    assert sizes[root_nodes(lengths)].tolist() == lengths
    for node in np.flatnonzero(sizes > 1):
        assert sizes[children(first_tokens(sizes), sizes, node)].sum() == sizes[node]


@given(st.integers(2, LONGEST_PIECE), st.integers(0, 99))
def test_each_phrase_joins_the_side_that_pulls_harder(length, seed):
    pulls = np.random.default_rng(seed).normal(size=(length, 2))
    sizes = attach(pulls, [length])
    firsts = first_tokens(sizes)
    lasts = firsts + sizes - 1
    pulls[0, 0] = pulls[-1, 1] = -np.inf
    for node in np.flatnonzero(sizes > 1):
        left, right = children(first_tokens(sizes), sizes, node)
        assert pulls[lasts[left], 1] > pulls[firsts[left], 0]
        assert pulls[lasts[right], 1] < pulls[firsts[right], 0]


def test_a_run_on_makes_a_shallow_tree():
    always_right = np.tile([0.0, 1.0], (20_000, 1))
    assert node_depths(attach(always_right, [20_000])).max() < LONGEST_PIECE + 25


def test_the_public_treebanks_are_read_whole(shared):
    trees = rootward.read_trees(shared / "data/sst/train.txt")
    assert (len(trees), sum(len(tree.sizes) for tree in trees)) == (8544, 318_582)
    trees = rootward.read_trees(shared / "data/gum/trees.ptb", ignore_labels=True)
    assert len(trees) == 13_263
    assert all(len(tree.sizes) == 2 * len(tree.tokens) - 1 for tree in trees)
