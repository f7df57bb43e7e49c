"""`rootward reproduce`, in quick mode on made-up corpora, and the analyses behind it."""

import os
import re
import signal
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from toy_language import NOUNS

import rootward
from rootward.core.brackets import parse_trees
from rootward.experiments import gao2018, socher2013, tai2015
from rootward.experiments.socher2013 import cases
from rootward.training.recipe import built_in_recipes, read_recipe
from rootward.training.run import train

PAPERS = {"socher2013": socher2013, "tai2015": tai2015, "gao2018": gao2018}


@pytest.fixture(scope="module")
def reproduced(data, tmp_path_factory, command):
    @cache
    def folder(paper):
        output, threads = tmp_path_factory.mktemp(paper), 1 + (paper == "gao2018")
        command("reproduce", paper, "--quick", "-o", output, "--threads", threads, env=data)
        return output

    return folder


@pytest.mark.parametrize("paper", PAPERS)
def test_quick_mode_writes_every_row_and_figure(paper, reproduced):
    folder = reproduced(paper)
    page = (folder / f"{paper}-quick.md").read_text(encoding="utf-8")
    assert "Quick mode" in page
    for row in PAPERS[paper].ROWS:
        needs_spacy = row.recipe == "tai2015/sst-dependency"
        assert needs_spacy or (folder / f"quick-runs/{row.runs(1)[0].name}.safetensors").exists()
        assert row.changes or row.command in page
    assert (figures := re.findall(r"\]\((.*\.png)\)", page))
    assert all((folder / name).stat().st_size for name in figures)


def test_parameter_counts_match_tais(reproduced):
    page = (reproduced("tai2015") / "tai2015-quick.md").read_text(encoding="utf-8")
    counts = re.findall(r"` \| [\d,]{7} \| ([\d,]{7}) \| ([\d,]{7}) \|", page)
    assert len(counts) >= 11
    assert all(ours == published for ours, published in counts)


def test_a_killed_reproduction_goes_on_to_the_same_page(reproduced, data, tmp_path, command):
    arguments = ["reproduce", "gao2018", "--quick", "--threads", "1", "-o", tmp_path]
    started = [sys.executable, "-m", "rootward", *arguments]
    with subprocess.Popen(started, stderr=subprocess.PIPE, env=os.environ | data) as process:
        next(line for line in process.stderr if line.startswith(b"training web-snippets"))
        process.send_signal(signal.SIGKILL)
    assert (done := {path: path.stat().st_mtime_ns for path in tmp_path.rglob("sst5*.safetensors")})
    command(*arguments, env=data)
    assert all(path.stat().st_mtime_ns == time for path, time in done.items())
    assert (tmp_path / "gao2018-quick.md").read_bytes() == (
        reproduced("gao2018") / "gao2018-quick.md"
    ).read_bytes()


def test_every_paper_recipe_is_a_row():
    rows = {row.recipe for paper in PAPERS.values() for row in paper.ROWS}
    assert rows == {name for name in built_in_recipes() if name.partition("/")[0] in PAPERS}
    assert all(map(read_recipe, built_in_recipes()))


def test_rows_train_into_folders_that_answer(data, tmp_path, monkeypatch):
    monkeypatch.setenv("ROOTWARD_DATA", data["ROOTWARD_DATA"])
    for recipe in "socher2013/binb", "gao2018/web-snippets", "tai2015/sick-bilstm":
        train(read_recipe(recipe, epochs=1), tmp_path / recipe)
    bag = rootward.load_classifier(tmp_path / "socher2013/binb")
    assert [one.label for one in bag.predict(["superb", "not superb"])] == ["4", "0"]
    assert rootward.load_classifier(tmp_path / "gao2018/web-snippets").classes == sorted(NOUNS)
    assert 1 <= rootward.load_relater(tmp_path / "tai2015/sick-bilstm")("a film", "a plot") <= 5


def test_contrast_and_negation_are_found_and_judged():
    lines = [
        "(3 (1 (1 (1 (2 is) (1 dull)) (2 ,)) (2 but)) (3 (2 not) (1 bad)))",
        "(1 (2 it) (1 (2 (2 is) (2 n't)) (3 good)))",
    ]
    trees = list(parse_trees(lines, "trees"))
    gold = np.eye(5)[np.concatenate([tree.labels for tree in trees])]
    neutral = np.eye(5)[[2] * len(gold)]
    contrasts, negations = list(cases.contrasts(trees)), list(cases.negations(trees))
    assert contrasts == [((3, 8, 0), (-1, 1, 1))]
    assert negations == [((10, 8), (-1, 1)), ((17, 13), (1, -1))]
    assert [cases.share_right(contrasts, one) for one in (gold, neutral)] == [100, 0]
    assert cases.negation_figures(negations, gold) == [100, 100, -100, 100]
    assert cases.negation_figures(negations, neutral) == [0, 0, 0, 0]
