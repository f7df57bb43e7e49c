"""The torch modules against the recursive oracle, in float64."""

import oracle
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from rootward.core.attachment import edge_places
from rootward.core.dependencies import Shape, binarize
from rootward.core.forest import Forest
from rootward.core.readings import schedule
from rootward.core.tree import first_tokens
from rootward.models import deferred
from rootward.models.cells import CELLS
from rootward.models.dropout import Dropout
from rootward.models.encoder import encode
from rootward.models.parser import ParserModel
from rootward.text.dependencies import Parse, shape_of


@pytest.fixture(scope="module", autouse=True)
def every_layer_counts_as_large():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(deferred, "_LARGE", 0)
        yield


def assert_same_values_and_gradients(batched, plain, inputs):
    torch.testing.assert_close(batched, plain)
    weights = torch.randn_like(plain)
    gradients = (
        torch.autograd.grad((weights * output).sum(), inputs, materialize_grads=True)
        for output in (batched, plain)
    )
    torch.testing.assert_close(*gradients)


def made(name, word_width, tokens, **options):
    torch.manual_seed(0)
    vectors = torch.randn(tokens, word_width, dtype=torch.float64, requires_grad=True)
    cell = CELLS[name](word_width, 3, **options).double()
    for weights in cell.parameters():  # some start at zero, which would hide a fault
        torch.nn.init.normal_(weights, std=0.4)
    return cell, vectors


def assert_encodes(cell, vectors, forest, plain):
    batched = encode(cell, vectors, forest)
    assert_same_values_and_gradients(batched, torch.stack(plain), [vectors, *cell.parameters()])


def spans_of(sizes, vectors):
    return [vectors[at : at + size] for at, size in zip(first_tokens(sizes), sizes, strict=True)]


@pytest.mark.parametrize(
    ("name", "word_width", "walk"),
    [
        ("binary-tree-lstm", 4, oracle.tree_lstm),
        ("rnn", 3, oracle.recursive),
        ("rntn", 3, oracle.recursive),
        ("mv-rnn", 12, oracle.recursive),
        ("gated-mix", 3, oracle.gated_mix),
        ("gated-sum", 32, oracle.gated_sum),
    ],
)
@given(oracle.forests)
def test_binary_cells(name, word_width, walk, shapes):
    forest = Forest.of(oracle.forest_sizes(shapes))
    cell, vectors = made(name, word_width, len(forest.tokens))
    words = iter(vectors)
    assert_encodes(cell, vectors, forest, [h for one in shapes for h, _ in walk(cell, one, words)])


@given(oracle.forests)
def test_mean(shapes):
    sizes = oracle.forest_sizes(shapes)
    cell, vectors = made("mean", 3, (sizes == 1).sum())
    assert_encodes(cell, vectors, Forest.of(sizes), [v.mean(0) for v in spans_of(sizes, vectors)])


@given(oracle.dependency_heads())
def test_child_sum_tree_lstm(heads):
    cell, vectors = made("child-sum-tree-lstm", 4, len(heads))
    shape, plain = binarize(heads), oracle.child_sum(cell, heads, heads.index(-1), vectors)
    forest = schedule("dependency", shape, shape.whole.nonzero()[0])
    assert_encodes(cell, vectors, forest, [h for h, _ in plain])


@given(oracle.dependency_heads())
def test_dependency_rnn(heads):
    cell, vectors = made("dependency-rnn", 4, len(heads))
    shape = shape_of([Parse(["a"] * len(heads), heads, [])], "position")
    vectors.data[:, -1] = torch.as_tensor(shape.roles)
    plain = oracle.dependency_rnn(cell, heads, heads.index(-1), vectors)
    forest = schedule("dependency", shape, shape.whole.nonzero()[0])
    assert_encodes(cell, vectors, forest, [h for h, _ in plain])


def test_a_role_is_a_place_on_one_side_or_a_relation():
    parse = Parse("the old dog barks".split(), [2, 2, 3, -1], ["det", "amod", "nsubj:x", "odd"])
    det, amod, subject, _ = parse.roles("position")
    assert det != amod == subject
    assert len(set(parse.roles("relation"))) == 4


@pytest.mark.parametrize(
    ("reading", "ways", "layers"), [("forward", [1], 1), ("both-ways", [1, -1], 2)]
)
@given(oracle.shapes)
def test_lstm(reading, ways, layers, shape):
    sizes = oracle.forest_sizes([shape])
    cell, vectors = made("lstm", 4, sizes[0], layers=layers)
    plain = [oracle.lstm(cell, list(v)[::way]) for v in spans_of(sizes, vectors) for way in ways]
    assert_encodes(cell, vectors, schedule(reading, Shape(sizes)), plain)


@given(st.lists(st.integers(1, 14), min_size=1, max_size=4))
def test_parser(lengths):
    torch.manual_seed(0)
    dilations = [1, 2, 4]
    model = ParserModel(5, dilations).double()
    vectors = torch.randn(sum(lengths), 5, dtype=torch.float64, requires_grad=True)
    batched = model(vectors, torch.as_tensor(edge_places(lengths)))
    plain = torch.cat(
        [oracle.parser_pulls(model, dilations, part) for part in vectors.split(lengths)]
    )
    assert_same_values_and_gradients(batched, plain, [vectors, *model.parameters()])


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    layer, ones = Dropout(0.25), torch.ones(999, 101)
    assert (layer(ones) == 0).float().mean() == pytest.approx(0.25, abs=0.01)
    assert layer(ones).mean() == pytest.approx(1, abs=0.01)
    assert layer.eval()(ones).equal(ones)
