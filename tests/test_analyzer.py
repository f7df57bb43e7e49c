import itertools
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_text import typed_text

import rootward
from rootward.analyzer.batching import MAX_CHARACTERS
from rootward.core.sentiment import POLARITIES, class_of, score_of
from rootward.core.tree import MAX_TOKENS
from rootward.evaluation.treebank import evaluate
from rootward.store.folder import SHIPPED

GOOD, BAD = "The acting is wonderful.", "The plot is a boring mess."


def everything(document):
    phrases = (phrase for sentence in document.sentences for phrase in sentence.phrases)
    return [document.probabilities, *((p.start, p.end, p.probabilities) for p in phrases)]


def test_the_public_names():
    document = rootward.analyze(f"{GOOD} {BAD}")
    good, bad = document.sentences
    assert (good.polarity, bad.polarity) == ("positive", "negative")
    assert bad.score < document.score < good.score
    assert [token.text for token in good.tokens] == ["The", "acting", "is", "wonderful", "."]
    assert good.phrases[0].children[0] == good.phrases[1]
    assert good.to_brackets().startswith(("(3 (", "(4 ("))
    assert everything(pickle.loads(pickle.dumps(document))) == everything(document)
    assert all(getattr(rootward, name) for name in rootward.__all__)


@given(typed_text)
def test_every_string_gets_whole_trees_with_exact_offsets(analyzer, text):
    document = analyzer(text)
    assert document.text == text
    assert sum(document.probabilities) == pytest.approx(1, abs=1e-5)
    for sentence in document.sentences:
        phrases = sentence.phrases
        assert len(phrases) == 2 * len(sentence.tokens) - 1
        assert (phrases[0].text, phrases[0].score) == (sentence.text, sentence.score)
        assert [p.text for p in phrases if not p.children] == [t.text for t in sentence.tokens]
        for span in sentence, *sentence.tokens, *phrases:
            assert text[span.start : span.end] == span.text
        for phrase in filter(lambda phrase: phrase.children, phrases):
            left, right = phrase.children
            assert phrase.start == left.start < left.end <= right.start < right.end == phrase.end


@given(st.lists(st.integers(0, 9), min_size=5, max_size=5).filter(any))
def test_label_polarity_and_score_agree(weights):
    probabilities = [weight / sum(weights) for weight in weights]
    assert class_of(np.array([probabilities]).T).tolist() == [class_of(probabilities)]
    polarity, score = POLARITIES[class_of(probabilities)], score_of(probabilities)
    assert {"negative": score < 0, "neutral": True, "positive": score > 0}[polarity]


@pytest.mark.parametrize(
    ("probabilities", "expected"),
    [
        ([0.1, 0.6, 0.1, 0.1, 0.1], 1),
        ([0, 0.05, 0.35, 0.28, 0.32], 4),  # the positive side outweighs the likeliest class
        ([0.35, 0, 0.15, 0.5, 0], 2),  # the positive side leads, but the score is negative
        ([0.25, 0.25, 0, 0.25, 0.25], 2),
    ],
)
def test_near_ties(probabilities, expected):
    assert class_of(probabilities) == expected


@pytest.mark.parametrize("text", ["", " \n\t\xa0\u200b", "...", "?!", "-- (*) ,", "\"'", "‼"])
def test_blank_text_and_bare_punctuation_are_neutral(analyzer, text):
    document = analyzer(text)
    assert (document.score, document.label, document.polarity) == (0, "neutral", "neutral")
    assert bool(document.sentences) == bool(text.strip(" \n\t\xa0\u200b"))
    assert not any(phrase.score for sentence in document.sentences for phrase in sentence.phrases)


def test_a_document_does_not_drift_with_length(analyzer):
    alone = analyzer(GOOD)
    assert alone.probabilities == alone.sentences[0].probabilities
    assert analyzer(f"{GOOD}\n\n***").score == pytest.approx(alone.score, abs=1e-4)
    mixed = f"{GOOD} {BAD} We left. "
    assert analyzer(mixed * 2000).score == pytest.approx(analyzer(mixed).score, abs=1e-6)


def test_the_same_result_alone_in_any_batch_and_on_any_threads(reviews):
    single = rootward.load(threads=1)
    alone = [everything(single(text)) for text in reviews]
    assert list(map(everything, single.pipe(reviews))) == alone
    many = rootward.load(threads=3)
    assert list(map(everything, many.pipe(reversed(reviews)))) == alone[::-1]
    with ThreadPoolExecutor(4) as pool:
        assert list(map(everything, pool.map(many, reviews))) == alone
    assert many.scores(reviews).tolist() == [score_of(result[0]) for result in alone]


def test_a_run_on_keeps_every_token(analyzer):
    (sentence,) = analyzer("and it was not very good " * 2000).sentences
    assert (len(sentence.tokens), len(sentence.phrases)) == (12_000, 23_999)


def test_a_sentence_past_the_limit_is_cut_but_whole(analyzer):
    document = analyzer("no " * (MAX_TOKENS + 5), split="none")
    assert [len(sentence.tokens) for sentence in document.sentences] == [MAX_TOKENS, 5]


def test_pipe_is_lazy(analyzer):
    for text in GOOD, "":
        assert next(analyzer.pipe(itertools.repeat(text))).text == text


@pytest.mark.parametrize("bad", [None, 7, "a" * (MAX_CHARACTERS + 1)], ids=["none", "int", "long"])
def test_texts_before_a_bad_one_are_not_lost(analyzer, reviews, bad):
    done = []
    with pytest.raises(rootward.InputError, match=r"must be a str|at most 1,000,000 characters"):
        done.extend(document.text for document in analyzer.pipe([*reviews, bad]))
    assert done == reviews


def test_a_text_at_the_limit_is_taken(analyzer):
    assert len(analyzer("a" * MAX_CHARACTERS).sentences[0].text) == MAX_CHARACTERS


@pytest.mark.parametrize(
    "column",
    [
        list,
        iter,
        np.array,
        pd.Series,
        lambda texts: pd.Series(texts, dtype="string", index=[7, 5, 3]),
        lambda texts: pd.Series(texts, dtype="category"),
        pl.Series,
        pa.array,
        lambda texts: pa.chunked_array([texts[:1], texts[1:]]),
    ],
)
def test_scores_takes_columns_and_marks_missing_values(analyzer, column):
    expected = [analyzer(GOOD).score, np.nan, analyzer(BAD).score]
    np.testing.assert_array_equal(analyzer.scores(column([GOOD, None, BAD])), expected)


def test_scores_refuses_what_it_would_misread(analyzer):
    assert analyzer.scores([]).shape == (0,)
    for wrong in GOOD, pd.DataFrame({"text": [GOOD]}), pa.table({"text": [GOOD]}), [[GOOD]]:
        with pytest.raises(rootward.InputError):
            analyzer.scores(wrong)


@pytest.mark.parametrize("options", [{"threads": 0}, {"device": "tpu"}])
def test_bad_settings(options):
    with pytest.raises(rootward.InputError, match=next(iter(options))):
        rootward.load(**options)


def test_analysing_imports_no_torch_and_leaves_no_telemetry(tmp_path):
    env = {key: value for key, value in os.environ.items() if not key.startswith(("ORT_", "XDG_"))}
    script = "import rootward, sys; rootward.analyze('Fine.'); assert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], env=env | {"HOME": str(tmp_path)}, check=True)
    assert not list(tmp_path.iterdir())


def test_accuracy_on_the_sentiment_treebank(shared):
    figures = evaluate(SHIPPED, shared / "data/sst/dev.txt")
    assert figures["raw_text_root_five_class"] >= 49
    assert figures["raw_text_root_binary"] >= 87
    assert figures["gold_trees_all_nodes_five_class"] >= 81
    assert figures["bracket_f1"] >= 75
