"""Classifiers of a user's own classes."""

import csv
import io
import pickle
import random

import numpy as np
import pytest
import torch
from sklearn.base import clone

import rootward
from rootward.analyzer.classifier import BLEND_FILE
from rootward.corpora.labelled import Labelled, tidied
from rootward.store.folder import Part, write_model
from rootward.text.words import Words
from rootward.training.classification.blending import blend
from rootward.training.classification.corpus import FOLDS, Corpus
from rootward.training.classification.run import Candidates

TOPICS = {"送餐": "快慢迟等", "味道": "甜咸辣香", "=价格": "贵廉钱值"}
ENGLISH = {
    "food": "pizza soup bread pasta salad steak cheese rice curry cake".split(),
    "sport": "football tennis hockey golf rugby cricket boxing baseball soccer swimming".split(),
}


def chinese(count, seed):
    draw = random.Random(seed)
    for label in draw.choices(list(TOPICS), k=count):
        letters = [*draw.choices("的了很是我也太都", k=5), *draw.choices(TOPICS[label], k=2)]
        yield Labelled("".join(draw.sample(letters, len(letters))), label)


@pytest.fixture(scope="module")
def trained(tmp_path_factory, command):
    folder = tmp_path_factory.mktemp("classes")
    rows = [*chinese(200, 0), ("没有标签", ""), ("只有一个", "其他")]
    (folder / "train.csv").write_text(
        "text,label\n" + "".join(f"{a},{b}\n" for a, b in rows), "utf-8"
    )
    return folder / "model", command(
        "classify", "train", folder / "train.csv", "-o", folder / "model"
    )


def test_training_says_what_it_kept_and_how_each_class_did(trained):
    model, printed = trained
    for part in "left out 1 of 202 rows", "majority", "c-rnn", "kept: ", "too few rows", "味道":
        assert part in printed
    with (model / "confusion.csv").open(encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file)
    counts = np.array([row[1:] for row in rows], int)
    assert header[1:] == [row[0] for row in rows] == ["'=价格", "其他", "味道", "送餐"]
    assert counts.trace() > 0.95 * counts.sum() > 150


def test_each_input_row_gets_an_output_row(trained, command, tmp_path):
    (tmp_path / "new.csv").write_text("id,text\n1,我等了太迟\n2,\n3,很辣很香\n", "utf-8")
    printed = command("classify", "predict", trained[0], "-i", tmp_path / "new.csv", "--explain")
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert [row["predicted"] for row in rows] == ["送餐", "", "味道"]
    assert 0.5 < float(rows[0]["confidence"]) <= 1
    assert rows[2]["words"][0] in "辣香"
    assert "no classifier" in command(
        "classify", "predict", rootward.__path__[0] + "/shipped/english", "a", status=1
    )


@pytest.mark.parametrize("member", ["nb", "svm", "nb-svm", "mean", "c-rnn"])
def test_each_member_answers_from_its_files_as_it_trained(member, tmp_path):
    corpus, unseen = Corpus.of(list(chinese(150, 0))), list(chinese(40, 1))
    candidates = Candidates(corpus, None, seed=1)
    ((name, task),) = candidates.trained(corpus, {member: 1.0}).items()
    classes = str(corpus.classes).replace("'", '"')
    files = task.files() | {
        BLEND_FILE: f'{{"classes": {classes}, "shares": {{"{name}": 1}}}}'.encode()
    }
    write_model(tmp_path, {name: Part(candidates.recipes[name], {}, [])}, files, {})
    texts = [*(one.text for one in unseen), "", "never seen " * 150]
    found = rootward.load_classifier(tmp_path).probabilities(texts)
    np.testing.assert_allclose(found, torch.tensor(task.logits(texts)).softmax(1), atol=0.01)
    assert (found[:40].argmax(axis=1) == corpus.numbers(unseen)).mean() > 0.8


def test_the_estimator_learns_english_from_twenty_rows(tmp_path):
    texts = [f"I love {word}" for words in ENGLISH.values() for word in words]
    estimator = clone(rootward.TextClassifier()).fit(texts, [10] * 10 + [2] * 10)
    unseen = ["We had noodles", "We played basketball"]
    assert estimator.classes_.tolist() == [2, 10]
    assert pickle.loads(pickle.dumps(estimator)).predict(unseen).tolist() == [10, 2]
    assert estimator.predict_proba(unseen).argmax(axis=1).tolist() == [1, 0]
    estimator.save(tmp_path)
    assert [one.label for one in rootward.load_classifier(tmp_path).predict(unseen)] == ["10", "2"]


def test_labels_as_people_type_them():
    labels = ["Spam", " spam ", "ＳＰＡＭ.", "Spam", "not  spam", "NotSpam", "1.0", "1", "", "N/A"]
    found = [one.label for one in tidied(("text", label) for label in labels)]
    assert found == 4 * ["Spam"] + 2 * ["not spam"] + 2 * ["1"]


@pytest.mark.parametrize(
    ("labels", "cause"),
    [("aaaa", "every label is 'a'"), ("abcd", "4 rows have 4 different"), ("", "no row")],
)
def test_labels_that_make_no_classes_are_refused(labels, cause):
    with pytest.raises(rootward.InputError, match=cause):
        Corpus.of([Labelled(f"text {at}", label) for at, label in enumerate(labels)])


def test_each_text_is_held_out_once_and_never_seen_then():
    corpus = Corpus.of(2 * list(chinese(100, 0)))
    folds = list(map(corpus.holding_out, range(FOLDS)))
    assert sorted(one for fold in folds for one in fold.dev) == sorted(corpus.train)
    assert not any(set(fold.train) & set(fold.dev) for fold in folds)


def test_a_blend_drops_what_does_not_help():
    draw = np.random.default_rng(0)
    labels = draw.integers(3, size=2000)
    logits = {
        name: signal * np.eye(3)[labels] + draw.normal(size=(2000, 3))
        for name, signal in [("a", 1), ("b", 1), ("noise", 0)]
    }
    assert list(blend(logits, labels)) == ["a", "b"]


def test_words_in_any_script():
    words = Words(["Don't 好吃!", "नमस्ते دنیا می\u200cروم", ""])
    assert words.distinct == ["Don't", "好", "吃", "!", "नमस्ते", "دنیا", "می\u200cروم", ""]
    assert words.lengths.tolist() == [4, 3, 1]
