"""The shipped ONNX graphs against the torch modules, with the weights in the same folder."""

import numpy as np
import pytest

import rootward
from rootward.core.sentiment import score_of
from rootward.evaluation.metrics import bracket_f1
from rootward.store.folder import SHIPPED, ModelFolder
from rootward.text.sentences import segment


def torch_probabilities(path, vectors, shape):
    return rootward.load(path, device="cpu:0").scorer(vectors, shape)


@pytest.fixture(scope="module")
def batch(reviews):
    sentences = [sentence for text in reviews[:200] for sentence in segment(text).sentences()]
    return [token for sentence in sentences for token in sentence], sentences


def test_the_int8_parser_finds_nearly_the_trees_that_torch_finds(analyzer, batch):
    tokens, sentences = batch
    vectors, exact = analyzer.lexicon(tokens), rootward.load(device="cpu:0")
    assert bracket_f1(*(one.parser(vectors, sentences).sizes for one in (analyzer, exact))) > 95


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
