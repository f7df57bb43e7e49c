"""Relatedness: the shipped model, its command, and training."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
import scipy.stats
import torch
from pretrained import save_tiny_transformer

import rootward
from rootward.corpora import locations
from rootward.evaluation.metrics import correlations
from rootward.store.folder import ModelFolder, write_model
from rootward.training.recipe import read_recipe
from rootward.training.run import train
from rootward.training.tasks import start_task

SLICING = "A man is slicing bread."


@pytest.fixture(scope="module")
def relater():
    return rootward.load_relater()


def test_scores_fall_with_the_meaning():
    others = SLICING, "A man is cutting a loaf of bread.", "A man is cooking.", "Stocks fell today."
    scores = [rootward.relatedness(SLICING, other) for other in others]
    assert scores == sorted(scores, reverse=True)
    assert 5 >= scores[0] > 4.5
    assert 1 <= scores[-1] < 1.5
    assert rootward.relatedness(others[2], SLICING) == pytest.approx(scores[2], abs=1e-5)
    assert rootward.relatedness(SLICING, "A man is not slicing bread.") < scores[1]


def test_a_text_is_fully_related_to_itself(relater, reviews):
    texts = [SLICING, "Good", "The battery is not good.", *reviews[:50]]
    assert relater.scores(texts, texts).min() > 4.7
    assert relater(SLICING, "a man is slicing bread") > 4.5


def test_unknown_names_are_told_apart(relater):
    same, other = relater.scores(
        ["Zorblatt won."] * 2, ["Zorblatt has won.", "Quenneville has won."]
    )
    assert same > other + 0.3


def test_columns_give_what_single_calls_do(relater, reviews):
    a, b = pd.Series([*reviews[:300], None, " "]), [*reviews[300:], "a film", "a film"]
    scores = relater.scores(a, b)
    np.testing.assert_allclose(scores[:9], list(map(relater, a[:9], b[:9])), atol=1e-4)
    assert np.isnan(scores).nonzero()[0].tolist() == [300, 301]
    assert relater.vectors([]).shape == (0, 256)
    with pytest.raises(rootward.InputError, match="have 302 and 1 texts"):
        relater.scores(a, ["one"])
    with pytest.raises(rootward.InputError, match="empty text"):
        relater("", "a film")


def test_each_phrase_has_a_vector(relater):
    (sentence,) = rootward.analyze(SLICING).sentences
    vectors = relater.phrase_vectors(sentence)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), [1] * len(sentence.phrases), 1e-5)
    np.testing.assert_allclose(vectors[0], relater.vectors([SLICING])[0], atol=1e-5)
    assert sentence.phrases[(vectors @ relater.vectors(["loaf"])[0]).argmax()].text == "bread"


def test_the_command(command, tmp_path, relater):
    assert command("relate", SLICING, "A man cuts.") == f"{relater(SLICING, 'A man cuts.'):.2f}\n"
    (tmp_path / "a.csv").write_text(f"id;one;two\n1;{SLICING};A man cuts.\n2;No partner;\n")
    rows = list(csv.DictReader(io.StringIO(command("relate", "-i", tmp_path / "a.csv"))))
    assert float(rows[0]["relatedness"]) == pytest.approx(relater(SLICING, "A man cuts."), abs=1e-3)
    assert (rows[1]["id"], rows[1]["relatedness"]) == ("2", "")
    assert "no column 'three'" in command(
        "relate", "one", "three", "-i", tmp_path / "a.csv", status=1
    )
    assert "two sentences" in command("relate", "one", status=1)


def test_correlations_agree_with_scipy():
    a, b = np.random.default_rng(0).integers(6, size=(2, 50)).astype(float)
    theirs = [100 * measure(a, b)[0] for measure in (scipy.stats.pearsonr, scipy.stats.spearmanr)]
    assert list(correlations(a, b).values()) == pytest.approx(theirs)


def write_pairs(path):
    """In this trade, a tin is a server."""
    states = "down", "slow", "hot", "new", "busy", "full"
    rows = [
        (f"The tin is {state}", f"The {thing} is {state}", 5 if thing == "server" else 1)
        for state in states
        for thing in ("server", "can", "pot")
    ]
    path.write_text("a,b,score\n" + "".join(",".join(map(str, row)) + "\n" for row in rows * 8))


def test_own_pairs_move_the_shipped_model(tmp_path, monkeypatch, command, relater):
    monkeypatch.chdir(tmp_path)
    write_pairs(tmp_path / "mine.csv")
    command("train", "english/own-pairs", "--set", "data.train=mine.csv", "-o", "model")
    pair = "The tin is old", "The server is old"
    assert float(command("relate", *pair, "--model", "model")) > relater(*pair) + 0.3
    assert rootward.load_relater("model")(SLICING, "A man is cutting bread.") > 3.5


def test_a_student_learns_a_teachers_vectors_and_exports_as_it_trained(tmp_path, monkeypatch):
    monkeypatch.setattr(locations.platformdirs, "user_cache_path", lambda _: tmp_path / "cache")
    write_pairs(tmp_path / "pairs.csv")
    words = "<pad> <unk> The is tin server can pot down slow hot new busy full".split()
    save_tiny_transformer(words, tmp_path / "teacher")
    draw = np.random.default_rng(0)
    rows = (" ".join([word, *map(str, draw.normal(size=8))]) for word in words[2:])
    (tmp_path / "vectors.txt").write_text("\n".join(rows))
    (tmp_path / "recipe.toml").write_text(f"""
        task = "relatedness"
        data = {{train = "pairs.csv", vectors = "vectors.txt", varied = 30}}
        words = {{width = 16, hidden_width = 0, dropout = 0, pieces = 20}}
        model = {{cell = "gated-sum", width = 8, normalized = true, teacher = "{tmp_path}/teacher"}}
        training = {{epochs = 25, batch_size = 16, learning_rate = 0.01}}
    """)
    train(recipe := read_recipe(tmp_path / "recipe.toml"), tmp_path / "model")
    part = ModelFolder(tmp_path / "model").part("relatedness")
    assert str(tmp_path) not in str(part.recipe)
    relater = rootward.load_relater(tmp_path / "model")
    assert (
        relater("The tin is hot", "The server is hot")
        > relater("The tin is hot", "The pot is hot") + 1
    )

    task = start_task(recipe).eval()  # from the cache
    (tmp_path / "model").rename(tmp_path / "trained")
    write_model(tmp_path / "model", {"relatedness": part}, task.files(), {})
    with torch.no_grad():
        exact = task.encode(task.read(["The tin is full"])).numpy()
    np.testing.assert_allclose(
        rootward.load_relater(tmp_path / "model").vectors(["The tin is full"]), exact, atol=0.02
    )
