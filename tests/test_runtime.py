"""The shipped ONNX graphs against the torch modules, with the weights in the same folder."""

import numpy as np
import pytest
import safetensors.torch
import torch

from rootward.core.attachment import attach, edge_places
from rootward.core.forest import Forest
from rootward.core.sentiment import score_of
from rootward.evaluation.metrics import bracket_f1
from rootward.models.cells import CELLS
from rootward.models.parser import ParserModel
from rootward.models.sentiment import SentimentModel
from rootward.store.folder import SHIPPED, ModelFolder
from rootward.text.sentences import segment


def with_weights(model, folder, task):
    model.load_state_dict(safetensors.torch.load(folder[f"{task}.safetensors"]))
    return model.eval().requires_grad_(False)


def torch_probabilities(path, vectors, sizes):
    folder, vectors = ModelFolder(path), vectors["sentiment"]
    settings = folder.part("sentiment").recipe["model"]
    cell = CELLS[settings["cell"]](vectors.shape[1], settings["width"])
    model = with_weights(SentimentModel(cell, settings["width"]), folder, "sentiment")
    return model(torch.as_tensor(vectors), Forest.of(sizes)).softmax(dim=1).numpy()


@pytest.fixture(scope="module")
def batch(reviews):
    sentences = [sentence for text in reviews[:200] for sentence in segment(text).sentences()]
    return [token for sentence in sentences for token in sentence], list(map(len, sentences))


def test_the_int8_parser_finds_nearly_the_trees_that_torch_finds(analyzer, batch):
    tokens, lengths = batch
    folder, vectors = ModelFolder(SHIPPED), analyzer.lexicon(tokens)
    recipe = folder.part("parser").recipe
    model = ParserModel(recipe["words"]["width"], recipe["model"]["dilations"])
    inputs = map(torch.as_tensor, [vectors["parser"], edge_places(lengths)])
    pulls = with_weights(model, folder, "parser")(*inputs).numpy()
    assert bracket_f1(analyzer.parser(vectors, lengths), attach(pulls, lengths)) > 95


def test_int8_stays_near_torch(analyzer, batch):
    tokens, lengths = batch
    vectors = analyzer.lexicon(tokens)
    sizes = analyzer.parser(vectors, lengths)
    exact = torch_probabilities(SHIPPED, vectors, sizes)
    errors = np.abs(score_of(analyzer.scorer(vectors, sizes).T) - score_of(exact.T))
    assert errors.mean() < 0.005
    assert errors.max() < 0.08


@pytest.mark.parametrize(
    ("word", "sign"),
    [("wonderfulish", 1), ("delightfulest", 1), ("horriblest", -1), ("dissapointingly", -1)],
)
def test_an_unknown_word_is_read_from_its_pieces(analyzer, word, sign):
    assert f'"{word}"'.encode() not in ModelFolder(SHIPPED)["vocabulary.json"]
    assert sign * analyzer(word).score > 0.1
