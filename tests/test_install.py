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
    refused = run("env/bin/rootward", "train", "english/parser", "-o", "model", check=False)
    assert 'pip install ".[train]"' in refused.stderr
