"""Long jobs of `scores`, which other processes help with."""

import multiprocessing
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

import rootward
from rootward.analyzer.processes import with_helpers
from rootward.store.folder import SHIPPED


@pytest.fixture(scope="module")
def many(reviews):
    texts = [*reviews, None, ""] * 12
    return texts, rootward.load(threads=1).scores(texts)


def test_helpers_take_part_and_the_order_holds():
    done = with_helpers(lambda n: (n, os.getpid()), lambda n: (n, os.getpid()), range(50), 1)
    numbers, processes = zip(*done, strict=True)
    assert numbers == tuple(range(50))
    assert len(set(processes)) == 2


def test_what_a_dead_helper_had_is_done_again():
    assert with_helpers(str, os._exit, range(9), 2) == list("012345678")
    for _ in range(2):  # the first finds that they are dead
        done = with_helpers(str, lambda _: "helped", range(9), 2)
    assert "helped" in done


def test_a_long_job_gives_the_same_scores_even_if_its_folder_has_gone(many, tmp_path):
    texts, expected = many
    np.testing.assert_array_equal(rootward.load(threads=2).scores(iter(texts)), expected)
    analyzer = rootward.load(shutil.copytree(SHIPPED, tmp_path / "model"), threads=2)
    shutil.rmtree(tmp_path / "model")
    np.testing.assert_array_equal(analyzer.scores(texts), expected)


def test_a_bad_text_in_a_long_job_is_an_error(many):
    with pytest.raises(rootward.InputError, match="must be a str"):
        rootward.load(threads=2).scores([*many[0], 7])


def test_a_script_needs_no_main_guard(tmp_path):
    script = (
        "import rootward; print(len(rootward.load(threads=2).scores(['So good. ' * 9] * 20_000)))"
    )
    (tmp_path / "a.py").write_text(script)
    done = subprocess.run([sys.executable, tmp_path / "a.py"], capture_output=True, timeout=60)
    assert (done.stdout.split(), done.stderr) == ([b"20000"], b"")


def test_a_pools_worker_does_a_long_job_alone():
    job = "len(__import__('rootward').load(threads=2).scores(['So good. ' * 9] * 20_000))"
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(eval, [job]) == 20_000
