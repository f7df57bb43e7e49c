"""Every example in the manual runs, and its links lead somewhere.

A page's blocks run in order, in one folder. A block with a title is saved under that name.
"""

import csv
import os
import re
import shlex
import shutil
import subprocess
import tomllib
from contextlib import ExitStack
from pathlib import Path

import pytest
import torch
from pretrained import save_tiny_transformer
from serving import serving
from toy_language import ADJECTIVES, NOUNS

from rootward.commands.main import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
BLOCK = re.compile(r'^```(\w*)(?: title="(.*?)")?\n(.*?)^```', re.DOTALL | re.MULTILINE)
GPU = "cuda" if torch.cuda.is_available() else "cpu:0"


@pytest.fixture
def folder(data, tmp_path, monkeypatch):
    """The files that the examples speak of, each of a few lines."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for name, value in data.items():
        monkeypatch.setenv(name, value)
    said = [(f"The {noun} was {word}.", ADJECTIVES[word]) for noun in NOUNS for word in ADJECTIVES]
    texts = [text for text, _ in said]
    tables = {
        "reviews.csv": [("body", "stars", "branch", "visited")]
        + [(text, 1 + label, "north", "2026-01-31") for text, label in said],
        "tickets.csv": [("text", "label"), *((text, text.split()[1]) for text in texts)],
        "pairs.csv": [
            ("question", "answer", "score"),
            *zip(texts, texts[1:], range(11), strict=False),
        ],
    }
    for name, rows in tables.items():
        with Path(name).open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    for made in "reviews.xlsx", "reviews.csv.gz", "new.xlsx":
        main(["analyze", "-i", "reviews.csv", "-o", made])
    main(["relate", "-i", "pairs.csv", "-o", "pairs.xlsx"])
    for name in "review.txt", "reviews.txt":
        Path(name).write_text("\n".join(texts))
    for name in "my-train.txt", "my-dev.txt", "corrections.ptb":
        shutil.copy(Path(data["ROOTWARD_DATA"], "sst/dev.txt"), name)
    # A folder of the teacher's name is found before the hub is asked.
    save_tiny_transformer(["<pad>", "<unk>", *ADJECTIVES], Path("FacebookAI/roberta-base"))
    return tmp_path


def shortened(arguments):
    """What would train for minutes gets one epoch, on the treebank and a few more sentences."""
    match arguments:
        case ["reproduce", *_]:
            return [*arguments, "--quick", "--threads", "1"]
        case ["train", "english/teacher", *_]:
            changes = "data.rated=[]", "model.generated=9"
        case ["train", name, *more] if "--teacher" in more:
            changes = "rated=[]", "unlabelled={}", "closest={}", "swapped=9", "generated=9"
            changes = *(f"data.{one}" for one in changes), *["model.drills=9"] * ("sent" in name)
        case ["train" | "adapt", *_]:
            changes = ()
        case _:
            return arguments
    return [*arguments, "--epochs", "1", *(f"--set={change}" for change in changes)]


class Reader:
    """Follows a page. Its server gets a free port, in place of 9000."""

    def __init__(self, servers, command):
        self._servers, self._command, self._names, self._port = servers, command, {}, None

    def python(self, code):
        exec(self._local(code), self._names)

    def sh(self, code):
        for line in code.replace(" && ", "\n").splitlines():
            self._run(shlex.split(self._local(line), comments=True))

    def _local(self, text):
        if "localhost:9000" in text and not self._port:
            self._run(["rootward", "serve"])
        text = text.replace("localhost:9000", f"127.0.0.1:{self._port}")
        return re.sub(r'(?<=device[ =])("?)cuda', rf"\1{GPU}", text)

    def _run(self, words):
        match words:
            case ["pip", "install", wanted]:  # test_install.py installs them
                assert wanted in (".", *(f".[{extra}]" for extra in EXTRAS))
            case ["scripts/test"]:  # which is running
                assert os.access(ROOT / "scripts/test", os.X_OK)
            case ["rootward", "serve", *options]:
                self._port = self._servers.enter_context(serving(*options)).port
            case ["echo", text, "|", "rootward", *arguments]:
                assert self._command(*arguments, stdin=text.encode())
            case ["rootward", *arguments]:
                assert main(shortened(arguments)) == 0
            case ["curl", *arguments]:
                subprocess.run(["curl", "--fail", "--noproxy", "*", *arguments], check=True)
            case _:
                pytest.fail(f"no test knows how to run {words}")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, request, command):
    blocks = [one for one in BLOCK.findall(page.read_text(encoding="utf-8")) if one[0] != "text"]
    if blocks:
        request.getfixturevalue("folder")
    with ExitStack() as servers:
        reader = Reader(servers, command)
        for language, title, code in blocks:
            if title:
                Path(title).write_text(code, encoding="utf-8")
            else:
                getattr(reader, language)(code)


@pytest.mark.parametrize("page", [*PAGES, *ROOT.glob("src/**/README.md")], ids=lambda p: p.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]


def test_the_readme_shows_what_its_command_prints(command):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    sentence, tree = re.search(
        r'rootward analyze "(.*?)".*?```text\n(.*?)```', readme, re.S
    ).groups()

    def without_scores(lines):
        return re.sub(r"[+-]\d\.\d\d", "", lines)

    assert without_scores(command("analyze", sentence)) == without_scores(tree)
