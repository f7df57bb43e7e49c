"""Training, on a toy language in which "not" flips a sentence."""

import json
import random
import signal
import subprocess
import sys
from pathlib import Path

import msgspec
import numpy as np
import oracle
import pytest
from hypothesis import given
from test_runtime import torch_probabilities

import rootward
from rootward.store.folder import SHIPPED, ModelFolder
from rootward.training.loop import best_epoch
from rootward.training.recipe import read_recipe
from rootward.training.run import train

ADJECTIVES = {"superb": 4, "good": 3, "plain": 2, "poor": 1, "awful": 0}
NOUNS = ["film", "plot", "cast", "music"]
RECIPE = """
task = "{task}"
data = {{train = "train.txt", dev = "dev.txt", vectors = "vectors.txt"}}
words = {{width = 16, pieces = 50, dropout = 0.05}}
training = {{epochs = 12, batch_size = 8, learning_rate = 0.02}}
[model]
{model}
"""


def toy_tree(draw):
    adjective, label = draw.choice(list(ADJECTIVES.items()))
    phrase = f"({label} {adjective})"
    if draw.random() < 0.5:
        label = 4 - label
        phrase = f"({label} (2 not) {phrase})"
    return f"({label} (2 (2 the) (-1 {draw.choice(NOUNS)})) ({label} (2 is) {phrase}))\n"


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    folder, draw = tmp_path_factory.mktemp("toy"), random.Random(0)
    for name, count in ("train", 200), ("dev", 40):
        (folder / f"{name}.txt").write_text("".join(toy_tree(draw) for _ in range(count)))
    rows = (
        " ".join([word, *(f"{draw.gauss():.3f}" for _ in range(10))])
        for word in [*ADJECTIVES, *NOUNS, "the", "not", ". . ."]
    )
    (folder / "vectors.txt").write_text("\n".join(rows))
    (folder / "parser.toml").write_text(RECIPE.format(task="parser", model="dilations = [1, 2]"))
    sentiment = RECIPE.format(task="sentiment", model="width = 24\nint8 = false")
    (folder / "sentiment.toml").write_text(sentiment)
    return folder


@pytest.fixture(scope="module")
def model(toy, command):
    command("train", toy / "parser.toml", "-o", toy / "parser")
    command("train", toy / "sentiment.toml", "-o", toy / "model", "--parser", toy / "parser")
    return toy / "model"


def test_a_trained_model_reads_raw_text(toy, model, command):
    figures = json.loads(command("evaluate", model, "--trees", toy / "dev.txt", "--format", "json"))
    assert figures["raw_text_root_five_class"] == figures["bracket_f1"] == 100
    assert "no sentiment model" in command("analyze", "a", "--model", toy / "parser", status=1)
    assert "bracket f1" in command("evaluate", toy / "parser", "--trees", toy / "dev.txt")
    printed = command("analyze", "The plot is not awful", "--model", model, "--format", "brackets")
    assert printed.startswith("(4 (2 (2 The) ")


@given(oracle.forests)
def test_the_float_export_equals_torch(model, shapes):
    analyzer = rootward.load(model)
    sizes = oracle.forest_sizes(shapes)
    words = random.Random(0).choices([*ADJECTIVES, "not", "unheard"], k=(sizes == 1).sum())
    vectors = analyzer.lexicon(words)
    exact = torch_probabilities(model, vectors, sizes)
    np.testing.assert_allclose(analyzer.scorer(vectors, sizes), exact, atol=1e-5)


def test_the_int8_export_is_as_accurate(toy, model, tmp_path):
    recipe = read_recipe(toy / "sentiment.toml")
    recipe.model.int8 = True
    train(recipe, tmp_path, parser=model)
    assert b"QuantizeLinear" in ModelFolder(tmp_path)["sentiment.onnx"]
    texts = [f"the cast is not {adjective}" for adjective in ADJECTIVES]
    scores = (rootward.load(path).scores(texts) for path in (tmp_path, model))
    np.testing.assert_allclose(*scores, atol=0.02)


def test_a_model_tells_nothing_of_the_machine(toy, model):
    for path in *model.rglob("*.*"), *SHIPPED.rglob("*.*"):
        for private in toy, Path(rootward.__file__).parent, "site-packages":
            assert str(private).encode() not in path.read_bytes()


def test_a_killed_run_resumes_to_the_same_model(toy, model, tmp_path, command):
    output = tmp_path / "model"
    arguments = ["train", toy / "sentiment.toml", "-o", output, "--parser", toy / "parser"]
    with subprocess.Popen([sys.executable, "-m", "rootward", *arguments], stderr=-1) as process:
        next(line for line in process.stderr if line.startswith(b"epoch 2/"))
        process.send_signal(signal.SIGKILL)
    assert not output.exists()
    assert "unfinished run with another recipe" in command(*arguments, "--seed", 2, status=1)
    command(*arguments)
    assert ModelFolder(output).manifest == ModelFolder(model).manifest
    assert not Path(f"{output}.checkpoint").exists()


def test_the_best_epoch_is_chosen_on_dev_figures_alone():
    history = [
        {"loss": 9, "a": 50, "b": 80},
        {"loss": 1, "a": 52, "b": 81},
        {"loss": 0, "a": 53, "b": 70},
    ]
    assert best_epoch(history) == 1


def test_training_never_overwrites(toy, model):
    with pytest.raises(rootward.InputError, match="already exists"):
        train(read_recipe(toy / "sentiment.toml"), model)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("task = 'sentiment'\n[training]\nepoch = 3", "unknown field `epoch`"),
        ("task = 'parser'\n[training]\nepochs = 0", r">= 1 - at `\$.training.epochs"),
        ("task = 'poetry'", "poetry"),
        ("task = ", "not valid"),
    ],
)
def test_a_bad_recipe_names_the_setting(tmp_path, content, message):
    (tmp_path / "recipe.toml").write_text(content)
    with pytest.raises(rootward.InputError, match=message):
        read_recipe(tmp_path / "recipe.toml")


def test_missing_data_says_what_to_put_where(tmp_path, command):
    message = command("evaluate", env={"ROOTWARD_DATA": str(tmp_path)}, status=1)
    assert f"{tmp_path}/sst/test.txt is missing: put trees/test.txt from https://" in message


def test_the_shipped_model_was_made_by_the_built_in_recipes():
    for task in "parser", "sentiment":
        recipe = json.loads(msgspec.json.encode(read_recipe(f"english/{task}")))
        assert ModelFolder(SHIPPED).part(task).recipe == recipe
