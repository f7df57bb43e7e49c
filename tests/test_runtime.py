"""The shipped ONNX graphs against the torch modules, with the weights in the same folder."""

import numpy as np
import pytest
import safetensors.torch
import torch

from rootward.core.attachment import attach, edge_places
from rootward.core.readings import schedule
from rootward.core.sentiment import score_of
from rootward.evaluation.metrics import bracket_f1
from rootward.models.parser import ParserModel
from rootward.store.folder import SHIPPED, ModelFolder
from rootward.text.sentences import segment
from rootward.training.classifiers import read_classifier


def with_weights(model, folder, task):
    model.load_state_dict(safetensors.torch.load(folder[f"{task}.safetensors"]))
    return model.eval().requires_grad_(False)


def torch_probabilities(path, vectors, shape):
    model, settings = read_classifier(ModelFolder(path))
    logits = model(torch.as_tensor(vectors["sentiment"]), schedule(settings.reading, shape))
    return logits.softmax(dim=1).detach().numpy()


@pytest.fixture(scope="module")
def batch(reviews):
    sentences = [sentence for text in reviews[:200] for sentence in segment(text).sentences()]
    return [token for sentence in sentences for token in sentence], sentences


def test_the_int8_parser_finds_nearly_the_trees_that_torch_finds(analyzer, batch):
    tokens, sentences = batch
    lengths = list(map(len, sentences))
    folder, vectors = ModelFolder(SHIPPED), analyzer.lexicon(tokens)
    recipe = folder.part("parser").recipe
    model = ParserModel(recipe["words"]["width"], recipe["model"]["dilations"])
    inputs = map(torch.as_tensor, [vectors["parser"], edge_places(lengths)])
    pulls = with_weights(model, folder, "parser")(*inputs).numpy()
    assert bracket_f1(analyzer.parser(vectors, sentences).sizes, attach(pulls, lengths)) > 95


def test_int8_stays_near_torch(analyzer, batch):
    tokens, sentences = batch
    vectors = analyzer.lexicon(tokens)
    shape = analyzer.parser(vectors, sentences)
    exact = torch_probabilities(SHIPPED, vectors, shape)
    errors = np.abs(score_of(analyzer.scorer(vectors, shape).T) - score_of(exact.T))
    assert errors.mean() < 0.005
    assert errors.max() < 0.08


@pytest.mark.parametrize(
    ("word", "sign"),
    [("wonderfulish", 1), ("delightfulest", 1), ("horriblest", -1), ("dissapointingly", -1)],
)
def test_an_unknown_word_is_read_from_its_pieces(analyzer, word, sign):
    assert f'"{word}"'.encode() not in ModelFolder(SHIPPED)["vocabulary.json"]
    assert sign * analyzer(word).score > 0.1
