"""A real local Ray cluster and a real local Spark give a single process's results."""

import os
import shutil
import signal
import sys

import pyarrow as pa
import pytest
from ray_cluster import local_cluster
from test_tables import save

import rootward


@pytest.fixture(scope="module")
def table(reviews):
    return pa.table({"id": range(len(reviews) + 1), "Score": [1.5] * 601, "said": [*reviews, None]})


@pytest.fixture(scope="module")
def address():
    with local_cluster() as address:
        yield address


def test_the_command_on_ray(address, reviews, command, tmp_path):
    source = save(tmp_path / "a.csv", [["id", "text"], *enumerate(reviews * 10)])
    arguments = "analyze", "-i", source, "--level", "sentence"
    assert command(*arguments, "--ray", address) == command(*arguments, "--threads", 1)


def test_map_batches_on_two_nodes_with_a_worker_killed_midway(address, table, tmp_path):
    import ray

    analyze = rootward.BatchAnalyzer("said", key_phrases=True)

    def die_once(batch):
        results = analyze(batch)
        (tmp_path / f"node-{ray.get_runtime_context().get_node_id()}").touch()
        if 300 in batch["id"].to_pylist() and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return results

    with ray.init(address):
        blocks = ray.data.from_arrow([table[start : start + 30] for start in range(0, 601, 30)])
        for function in die_once, analyze:
            rows = blocks.map_batches(function, batch_size=None, batch_format="pyarrow").take_all()
            assert sorted(rows, key=lambda row: row["id"]) == analyze(table).to_pylist()
    assert (tmp_path / "killed").exists()
    assert len(list(tmp_path.glob("node-*"))) == 2


@pytest.mark.skipif(not shutil.which("java"), reason="Spark needs java on PATH")
def test_spark(table, monkeypatch):
    from pyspark.sql import SparkSession

    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    with (
        SparkSession.builder.master("local[2]")
        .config("spark.ui.enabled", False)
        .getOrCreate() as spark
    ):
        frame = spark.createDataFrame(table).repartition(3)
        for options in {"targets": ["film"]}, {"level": "sentence"}:
            rows = rootward.analyze_spark(frame, "said", **options).collect()
            found = sorted((row.asDict() for row in rows), key=lambda row: row["id"])
            assert found == rootward.BatchAnalyzer("said", **options)(table).to_pylist()
