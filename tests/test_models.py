"""The torch modules against the recursive oracle, in float64."""

import oracle
import torch
from hypothesis import given
from hypothesis import strategies as st

from rootward.core.attachment import edge_places
from rootward.core.forest import Forest
from rootward.models.cells import BinaryTreeLSTM
from rootward.models.parser import ParserModel
from rootward.models.sentiment import SentimentModel


def assert_same_values_and_gradients(batched, plain, inputs):
    torch.testing.assert_close(batched, plain)
    weights = torch.randn_like(plain)
    gradients = (
        torch.autograd.grad((weights * output).sum(), inputs, materialize_grads=True)
        for output in (batched, plain)
    )
    torch.testing.assert_close(*gradients)


@given(oracle.forests)
def test_tree_lstm(shapes):
    torch.manual_seed(0)
    model = SentimentModel(BinaryTreeLSTM(word_width=3, width=4), width=4).double()
    forest = Forest.of(oracle.forest_sizes(shapes))
    vectors = torch.randn(len(forest.tokens), 3, dtype=torch.float64, requires_grad=True)
    words = iter(vectors)
    hidden = [h for shape in shapes for h, _ in oracle.tree_lstm(model.cell, shape, words)]
    plain = model.classifier(torch.stack(hidden))
    assert_same_values_and_gradients(model(vectors, forest), plain, [vectors, *model.parameters()])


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
