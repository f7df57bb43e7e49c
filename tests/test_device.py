"""The GPU's code: on a GPU if there is one, and everywhere on torch's CPU and on a stand-in."""

import json
from unittest.mock import Mock

import numpy as np
import pytest
import stand_in_device
import torch
from hypothesis import given
from hypothesis import strategies as st
from pretrained import save_tiny_transformer
from toy_language import ADJECTIVES, NOUNS

import rootward
from rootward.core.attachment import attach
from rootward.core.tree import MAX_TOKENS
from rootward.models.attachment import attach_in_step
from rootward.training.loop import fit
from rootward.training.recipe import read_recipe
from rootward.training.tasks import start_task

DEVICES = ["standin", *["cuda"] * torch.cuda.is_available()]


@given(st.lists(st.integers(1, 200), min_size=1, max_size=4), st.integers(0, 99), st.booleans())
def test_decoding_in_step_finds_the_stacks_trees(lengths, seed, with_ties):
    pulls = np.random.default_rng(seed).normal(size=(sum(lengths), 2)).astype(np.float32)
    pulls = pulls.round() if with_ties else pulls
    assert attach_in_step(torch.tensor(pulls), lengths).tolist() == attach(pulls, lengths).tolist()


@pytest.mark.parametrize("pull", [[0, 1], [1, 0]])
def test_decoding_in_step_finishes_the_deepest_tree(pull):
    pulls = np.tile(np.float32(pull), (MAX_TOKENS, 1))
    found = attach_in_step(torch.tensor(pulls), [MAX_TOKENS])
    assert found.tolist() == attach(pulls, [MAX_TOKENS]).tolist()


@pytest.mark.parametrize("device", ["cpu:0", *DEVICES])
def test_a_device_agrees_with_the_exported_model(analyzer, reviews, device):
    there = rootward.load(device=device)
    texts = [*reviews[:100], None, "", "...", "so good " * 100]
    gaps = np.abs(there.scores(texts) - analyzer.scores(texts))
    assert np.isnan(gaps).sum() == 1
    assert np.nanmedian(gaps) < 0.01
    sentence = there("The plot is thin, but the acting is wonderful.").sentences[0]
    np.testing.assert_allclose(there.vectors(sentence), analyzer.vectors(sentence), atol=0.1)


def test_a_deeper_tree_takes_no_more_transfers():
    analyzer = rootward.load(device="standin")

    def transfers(text):
        stand_in_device.transfers.clear()
        analyzer(text)
        return dict(stand_in_device.transfers)

    assert transfers("A fine film") == transfers("and it was not very good " * 12) != {}


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize(
    "name",
    [
        "sst/parser",
        "sst/sentiment",
        "socher2013/mv-rnn",
        "tai2015/sst-constituency",
        "tai2015/sst-bilstm",
        "tai2015/sick-dt-rnn",
        "tai2015/sick-dependency",
        "gao2018/web-snippets-tuned",
    ],
)
def test_training_on_a_device_learns_as_on_the_cpu(data, monkeypatch, name, device):
    monkeypatch.setenv("ROOTWARD_DATA", data["ROOTWARD_DATA"])
    still = "words.dropout=0", "words.offset_dropout=0", "model.dropout=0"
    recipe = read_recipe(name, *still[: 2 if "sick" in name else 3], epochs=1)

    def loss(device):
        task = start_task(recipe)
        (epoch,) = fit(task, recipe.training, device=device)
        assert task.device.type == "cpu"
        return epoch["loss"]

    assert loss(device) == pytest.approx(loss("cpu"), rel=0.01)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("name", ["teacher", "relatedness"])
def test_distilling_on_a_device_learns(data, monkeypatch, tmp_path, name, device):
    monkeypatch.setenv("ROOTWARD_DATA", data["ROOTWARD_DATA"])
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    # transformers has no kernels for the stand-in, and would say so.
    monkeypatch.setattr("transformers.PreTrainedModel.set_use_kernels", Mock(), raising=False)
    save_tiny_transformer(["<pad>", "<unk>", *ADJECTIVES, *NOUNS], tiny := tmp_path / "tiny")
    changes = {
        "teacher": [f"model.pretrained={tiny}", "model.generated=0", "data.rated=[]"],
        "relatedness": [
            *(f"model.teacher={tiny}", "words.width=16", "data.train=sick/train"),
            *("data.dev=sick/dev", "data.unlabelled={}", "data.phrases={}", "data.varied=50"),
        ],
    }
    recipe = read_recipe(f"english/{name}", *changes[name], epochs=3)
    first, *_, last = fit(start_task(recipe), recipe.training, device=device)
    assert last["loss"] < first["loss"]


def test_the_commands_take_a_device(command, tmp_path):
    printed = command("analyze", "A wonderful film.", "--device", "cpu:0", "--format", "json")
    assert json.loads(printed)["polarity"] == "positive"
    (tmp_path / "a.csv").write_text("text\nA dull film.\n")
    assert ",negative," in command("analyze", "-i", tmp_path / "a.csv", "--device", "cpu:0")


@pytest.mark.parametrize(
    "arguments", ["analyze fine", "analyze fine --key-phrases", "train sst/parser -o m", "serve"]
)
def test_a_missing_gpu_is_a_clear_error(command, arguments):
    said = command(*arguments.split(), "--device", "cuda:99", status=1)
    assert "the device 'cuda:99' is missing: torch " in said


@pytest.mark.parametrize("name", ["gpu", "cuda:", "meta", "", 0])
def test_an_unknown_device_is_a_clear_error(name):
    with pytest.raises(rootward.InputError, match="there is no device"):
        rootward.load(device=name)
