"""A built wheel and a git URL, each in a new environment outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import venv
from functools import partial
from pathlib import Path

import pytest
from pretrained import save_tiny_transformer

ROOT = Path(__file__).parents[1]
OFFLINE = """
import sys
def refuse(event, arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo"), arguments
sys.addaudithook(refuse)
from rootward.commands.main import main
sys.exit(main(sys.argv[1:]))
"""
SERVE = """
import subprocess, re, urllib.request as web
with subprocess.Popen(["rootward", "serve", "--port", "0"], stderr=-1, text=True) as server:
    url = next(found[0] for line in server.stderr if (found := re.search("http://[0-9.:]+", line)))
    reply = web.build_opener(web.ProxyHandler({})).open(url + "/", b"A wonderful film.").read()
    server.terminate()
print(reply)
"""
ON_RAY = """
import subprocess, ray_cluster
with ray_cluster.local_cluster() as address:
    subprocess.run(["rootward", "analyze", "A wonderful film.", "--ray", address])
"""
ON_SPARK = """
import rootward, pyspark.sql
spark = pyspark.sql.SparkSession.builder.master("local[1]").getOrCreate()
print(rootward.analyze_spark(spark.sql("select 'Superb!' text")).collect())
"""
# spaCy's models are not on PyPI, so this gets as far as asking for one.
PARSE = 'from rootward.text.dependencies import parse; next(parse([["Dogs", "bark"]]))'
DISTIL = "--set model.pretrained=./tiny --set data.rated=[] --set model.frozen_layers=0"
# Each extra's own feature, and what it prints.
FEATURES = {
    "gpu": ("rootward analyze wonderful --device cpu:0", "positive"),
    "train": ("rootward train sst/sentiment -o model --epochs 1", "wrote model"),
    "distil": (f"rootward train english/teacher -o model --epochs 1 {DISTIL}", "wrote model"),
    "classify": ("rootward classify train a.csv -o model", "wrote model"),
    "dependencies": (f"python -c '{PARSE}' 2>&1 || true", "spacy download en_core_web_sm"),
    "papers": ("rootward reproduce gao2018 --quick", "wrote papers"),
    "server": ('python -c "$SERVE"', "ositive"),
    "ray": ('python -c "$ON_RAY"', "positive"),
    "spark": ('python -c "$ON_SPARK"', "positive"),
}


def shell(folder, line, status=0, **more):
    env = os.environ | {"PATH": f"{folder}/env/bin:{os.environ['PATH']}", "PYTHONPATH": ""} | more
    env |= {"OFFLINE": OFFLINE, "SERVE": SERVE, "ON_RAY": ON_RAY, "ON_SPARK": ON_SPARK}
    done = subprocess.run(line, shell=True, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """Of the files as they stand, committed or not."""
    folder = tmp_path_factory.mktemp("sources")
    shutil.copytree(ROOT / "src", folder / "src")
    for name in "pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes":
        shutil.copy(ROOT / name, folder)
    shell(
        folder, "git init && git add . && git -c user.name=a -c user.email=a@a.invalid commit -m a"
    )
    shell(folder, f"{sys.executable} -m build --outdir built")
    (wheel,) = folder.glob("built/*.whl")
    assert wheel.stat().st_size < 40_000_000
    return {"wheel": wheel.as_uri(), "git": f"git+{folder.as_uri()}"}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_base_install_works_offline_and_says_how_to_add_an_extra(sources, source, tmp_path):
    run = partial(shell, tmp_path)
    venv.create(tmp_path / "env", with_pip=True)
    run(f"pip install --no-compile {sources[source]}")
    assert "torch" not in run("pip list")
    assert "positive" in run("rootward analyze 'A wonderful film.'")
    offline = 'python -c "$OFFLINE"'
    (tmp_path / "a.csv").write_text("id,text\n1,The plot was dull.\n")
    run(f"{offline} analyze -i a.csv -o a.xlsx && {offline} report -i a.xlsx")
    assert "<mark" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert float(run(f"{offline} relate 'A dog runs.' 'A dog is running.'")) > 4
    assert "dull" in run(f"{offline} search 'a boring story' -i a.csv")
    assert '"rootward[classify]"' in run("python -c 'from rootward import TextClassifier'", 1)
    for extra in "gpu", "train", "classify", "papers":
        assert f'pip install "rootward[{extra}]"' in run(FEATURES[extra][0], 1)
    run(re.search("Run: (.*)", run("rootward serve", 1))[1])
    assert "ositive" in run(FEATURES["server"][0])


@pytest.mark.extras
@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.parametrize("extra", FEATURES)
def test_an_extra_runs_its_feature(sources, source, extra, data, tmp_path):
    """With uv, which links its cached files where pip would unpack them again."""
    uv = f"{sys.executable} -m uv"
    shell(
        tmp_path,
        f'{uv} venv env && {uv} pip install -p env "rootward[{extra}] @ {sources[source]}"',
    )
    save_tiny_transformer(["<pad>", "<unk>", "the"], tmp_path / "tiny")
    shutil.copy(ROOT / "tests/ray_cluster.py", tmp_path)
    rows = (f"{word} {number},{word}\n" for word in ("cat", "dog") for number in range(9))
    (tmp_path / "a.csv").write_text("".join(["text,label\n", *rows]))
    line, expected = FEATURES[extra]
    assert expected in shell(tmp_path, line, **data, SPARK_LOCAL_IP="127.0.0.1")
    shutil.rmtree(tmp_path / "env")
