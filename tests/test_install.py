"""The built wheel, in a new environment outside the checkout."""

import subprocess
import sys
import venv
from pathlib import Path


def test_the_base_install_analyses_and_names_the_missing_extra(tmp_path):
    def run(*arguments, check=True):
        return subprocess.run(arguments, cwd=tmp_path, check=check, capture_output=True, text=True)

    run(sys.executable, "-m", "build", "--outdir", tmp_path, Path(__file__).parents[1])
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 40_000_000
    venv.create(tmp_path / "env", with_pip=True)
    run("env/bin/pip", "install", wheel)
    assert "torch" not in run("env/bin/pip", "list").stdout
    assert "positive" in run("env/bin/rootward", "analyze", "A wonderful film.").stdout
    (tmp_path / "a.csv").write_text("id,text\n1,The plot was dull.\n")
    run("env/bin/rootward", "analyze", "-i", "a.csv", "-o", "a.xlsx")
    run("env/bin/rootward", "report", "-i", "a.xlsx")
    assert "<mark" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert float(run("env/bin/rootward", "relate", "A dog runs.", "A dog is running.").stdout) > 4
    assert "dull" in run("env/bin/rootward", "search", "a boring story", "-i", "a.csv").stdout
    estimator = run("env/bin/python", "-c", "from rootward import TextClassifier", check=False)
    assert 'pip install ".[classify]"' in estimator.stderr
    refused = run("env/bin/rootward", "train", "sst/parser", "-o", "model", check=False)
    assert 'pip install ".[train]"' in refused.stderr
    assert 'pip install ".[server]"' in run("env/bin/rootward", "serve", check=False).stderr
