"""The manual's Python examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), {})
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists()


def test_the_readme_shows_what_its_command_prints(command):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    sentence, tree = re.search(
        r'rootward analyze "(.*?)".*?```text\n(.*?)```', readme, re.S
    ).groups()

    def without_scores(lines):
        return re.sub(r"[+-]\d\.\d\d", "", lines)

    assert without_scores(command("analyze", sentence)) == without_scores(tree)
