import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright
from serving import serving
from toy_language import save_corpora

import rootward

SHARED = Path(__file__).parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip(f"needs the public data in {SHARED}")
    return SHARED


@pytest.fixture(scope="session")
def cases(shared):
    """Inputs of faults that users of other tools reported, by kind."""
    by_kind = {}
    for line in (shared / "cases.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        by_kind.setdefault(case["kind"], []).append(case["input"])
    return by_kind


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """The environment of a data folder with made-up corpora."""
    return save_corpora(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def analyzer():
    return rootward.load()


@pytest.fixture(scope="session")
def reviews():
    """Seeded word salad, with known and unknown words, of one to four sentences each."""
    words = "the a film plot was is not never but and very too good bad dull wonderful , 😍".split()
    words += ["sooo", "unwatchablest", "didn't", "well-made", "@kim", ":(", "42"]
    draw = random.Random(0)

    def sentence():
        return " ".join(draw.choices(words, k=draw.randint(1, 30))).capitalize() + "."

    return [" ".join(sentence() for _ in range(draw.randint(1, 4))) for _ in range(600)]


@pytest.fixture(scope="session")
def command():
    """Runs the real command in a process of its own."""

    def run(*arguments, stdin=b"", env=None, status=0):
        plain = {key: value for key, value in os.environ.items() if not key.endswith("_COLOR")}
        done = subprocess.run(
            [sys.executable, "-m", "rootward", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            timeout=180,
            env=plain | (env or {}),
        )
        assert done.returncode == status, done.stderr.decode()
        assert b"Traceback" not in done.stderr
        return (done.stderr if status else done.stdout).decode()

    return run


@pytest.fixture(scope="session")
def server():
    with serving() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        yield page
