"""Training, on a toy language in which "not" flips a sentence."""

import json
import random
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import msgspec
import numpy as np
import oracle
import pytest
import torch
from hypothesis import given
from pretrained import save_tiny_transformer
from test_runtime import torch_probabilities
from toy_language import ADJECTIVES, NOUNS, toy_tree

import rootward
from rootward.core.dependencies import Shape
from rootward.models.words import WordVectors
from rootward.store.folder import SHIPPED, SHIPPED_RELATEDNESS, ModelFolder
from rootward.training.loop import best_epoch
from rootward.training.optimizers import Optimizer
from rootward.training.recipe import read_recipe
from rootward.training.run import train
from rootward.training.settings import Recipe, TeacherData, TeacherSettings, Training

RECIPE = """
task = "{task}"
data = {{train = "train.txt", dev = "dev.txt", vectors = "vectors.txt"}}
words = {{width = 16, pieces = 50, dropout = 0.05}}
training = {{epochs = 12, batch_size = 8, learning_rate = 0.02, averaging = 0.5}}
[model]
{model}
"""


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
    assert (model / "curves.png").read_bytes().startswith(b"\x89PNG")


@given(oracle.forests)
def test_the_float_export_equals_torch(model, shapes):
    analyzer = rootward.load(model)
    shape = Shape(oracle.forest_sizes(shapes))
    words = random.Random(0).choices([*ADJECTIVES, "not", "unheard"], k=(shape.sizes == 1).sum())
    vectors = analyzer.lexicon(words)
    exact = torch_probabilities(model, vectors, shape)
    np.testing.assert_allclose(analyzer.scorer(vectors, shape), exact, atol=1e-5)


def test_the_int8_export_is_as_accurate(toy, model, tmp_path):
    recipe = read_recipe(toy / "sentiment.toml")
    recipe.model.int8 = True
    train(recipe, tmp_path, parser=model)
    assert b"QuantizeLinear" in ModelFolder(tmp_path)["sentiment.onnx"]
    texts = [f"the cast is not {adjective}" for adjective in ADJECTIVES]
    scores = (rootward.load(path).scores(texts) for path in (tmp_path, model))
    np.testing.assert_allclose(*scores, atol=0.02)


@pytest.mark.parametrize(
    ("cell", "reading"),
    [
        ("rntn", "constituency"),
        ("mv-rnn", "constituency"),
        ("rootward.models.cells:LSTM", "both-ways"),
    ],
)
def test_other_cells_read_raw_text_through_the_same_export(toy, model, tmp_path, cell, reading):
    recipe = read_recipe(toy / "sentiment.toml")
    recipe.model.cell, recipe.model.reading = cell, reading
    if reading == "constituency":  # a faster rate saturates these
        recipe.training.learning_rate, recipe.training.epochs = 0.004, 30
    if cell == "mv-rnn":
        recipe.model.width, recipe.words.width = 10, 110
    train(recipe, tmp_path, parser=model)
    phrases = rootward.load(tmp_path)("the cast is not awful").sentences[0].phrases
    assert (phrases[0].label, phrases[-1].label) == ("very positive", "very negative")


def test_a_dependency_model_has_a_phrase_for_each_word(toy, tmp_path, command):
    with (tmp_path / "parses.conllu").open("w") as file:
        for words in {tuple(tree.tokens) for tree in rootward.read_trees(toy / "train.txt")}:
            heads = [2, 3, 0, 5, 3] if "not" in words else [2, 3, 0, 3]
            for number, (word, head) in enumerate(zip(words, heads, strict=True), 1):
                print(number, word, *"____", head, "dep", sep="\t", file=file)
            print(file=file)
    recipe = read_recipe(toy / "sentiment.toml")
    recipe.model.cell, recipe.model.reading = "child-sum-tree-lstm", "dependency"
    recipe.data.parses = str(tmp_path / "parses.conllu")
    train(recipe, tmp_path / "model")
    assert ModelFolder(tmp_path / "model").part("sentiment").history[-1]["root_five_class"] == 100
    analyze = "analyze", "the plot is superb", "--model", tmp_path / "model", "--format", "json"
    if not any(find_spec(f"en_core_web_{size}") for size in ("sm", "md", "lg")):
        assert "need spaCy and an English model" in command(*analyze, status=1)
        return
    phrases = json.loads(command(*analyze))["sentences"][0]["phrases"]
    assert [phrase["text"] for phrase in phrases[1:]] == ["the plot", "the", "superb"]
    assert (phrases[0]["label"], phrases[0]["children"]) == ("very positive", [1, 3])


def test_a_student_learns_from_a_teacher(toy, tmp_path):
    words = ["<pad>", "<unk>", "the", "is", "not", *ADJECTIVES, *NOUNS]
    save_tiny_transformer(words, tmp_path / "pretrained")
    teaching = read_recipe("english/teacher", epochs=12, batch_size=8, learning_rate=0.002)
    teaching.data = TeacherData(str(toy / "train.txt"), str(toy / "dev.txt"))
    teaching.model = TeacherSettings(str(tmp_path / "pretrained"), 0, generated=0)
    train(teaching, tmp_path / "teacher")

    # The student's own treebank has no "not".
    plain = [line for line in (toy / "train.txt").read_text().splitlines() if "not" not in line]
    (tmp_path / "plain.txt").write_text("\n".join(plain))
    negated = [f"the {noun} is not {word}\n" for noun in NOUNS for word in ADJECTIVES]
    (tmp_path / "text.txt").write_text("".join(negated * 5))
    for task, parser in ("parser", None), ("sentiment", tmp_path / "parser"):
        recipe = read_recipe(toy / f"{task}.toml", epochs=15, batch_size=16)
        recipe.data.train = str(tmp_path / "plain.txt")
        recipe.data.unlabelled, recipe.data.swapped = {str(tmp_path / "text.txt"): 100}, 10
        with pytest.raises(rootward.InputError, match="needs --teacher"):
            train(recipe, tmp_path / task, parser)
        train(recipe, tmp_path / task, parser, tmp_path / "teacher")
    student = rootward.load(tmp_path / "sentiment")
    assert student("the plot is not awful").polarity == "positive"
    assert student("the plot is not superb").polarity == "negative"
    assert student("the cast is Nigerian").score == student("the cast is Swedish").score


def test_a_model_tells_nothing_of_the_machine(toy, model):
    for path in *model.rglob("*.*"), *SHIPPED.parent.rglob("*.*"):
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


def test_a_recipe_builds_on_another_and_takes_changes(tmp_path):
    (tmp_path / "mine.toml").write_text("base = 'tai2015/sst-lstm-2'\nmodel.dropout = 0.2")
    changes = "model.options.output_gate=false", "data.train=my trees.txt"
    recipe = read_recipe(tmp_path / "mine.toml", *changes, seed=4)
    assert (recipe.model.width, recipe.model.dropout, recipe.training.seed) == (120, 0.2, 4)
    assert recipe.model.options == {"layers": 2, "output_gate": False}
    assert recipe.data.train == str(tmp_path / "my trees.txt")


@pytest.mark.parametrize("kind", ["sgd", "adagrad"])
def test_words_move_as_under_torchs_own_optimiser(kind):
    task = torch.nn.Linear(2, 1)
    task.words = WordVectors(["a", "b", "c", ""], np.ones((4, 2), np.float32), tuned_count=3)
    task.parameter_groups = lambda: [{"params": task.parameters()}]
    offsets = torch.zeros(2, 2, requires_grad=True)
    plain = {"sgd": torch.optim.SGD, "adagrad": torch.optim.Adagrad}[kind]
    theirs = plain([offsets], lr=0.1, weight_decay=0.3)
    ours = Optimizer(task, Training(optimizer="adagrad", word_optimizer=kind, word_decay=0.3))
    for _ in range(3):
        ours.step(task.words("aab").square().sum(), progress=0.5)
        theirs.zero_grad()
        (1 + offsets[[0, 0, 1]]).square().sum().backward()
        theirs.step()
    torch.testing.assert_close(task.words.table(), 1 + torch.cat([offsets, torch.zeros(2, 2)]))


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


def test_the_shipped_model_was_made_by_the_built_in_recipes():
    for task in "teacher", "parser", "sentiment":
        recipe = msgspec.convert(ModelFolder(SHIPPED).part(task).recipe, Recipe)
        assert recipe == read_recipe(f"english/{task}")
    recipe = msgspec.convert(ModelFolder(SHIPPED_RELATEDNESS).part("relatedness").recipe, Recipe)
    assert recipe == read_recipe("english/relatedness")
