"""Tables on all cores, on Ray and on Spark: python benchmarks/tables.py [PART …]

Run it on an idle Linux machine. The parts are files and clusters.
"""

import csv
import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pyarrow as pa
import pyarrow.csv
from timing import COMMAND, DOMAINS, seconds, table, unlabelled

import rootward

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from ray_cluster import local_cluster

CLUSTER_ROWS = 200_000


def save(path, texts):
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = ((row, "2026-05-01", row % 5 + 1, text) for row, text in enumerate(texts))
        csv.writer(file).writerows(itertools.chain([["id", "date", "stars", "text"]], rows))
    return path


def measured(*arguments):
    """A command's seconds, and the peak of all its processes' resident megabytes together."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(
        [COMMAND, *arguments, "--column", "text"], stdout=subprocess.DEVNULL
    ) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
                family = process, *process.children()
                peak = max(peak, sum(member.memory_info().rss for member in family))
                process.wait(0.5)
    assert process.returncode == 0
    return time.perf_counter() - start, peak / 1e6


def files(folder, texts):
    for count in 100_000, 1_000_000:
        source = save(folder / "in.csv", itertools.islice(itertools.cycle(texts), count))
        taken, peak = measured("analyze", "-i", source, "-o", folder / "out.csv")
        yield f"{count:,}", f"{taken:.1f}", f"{peak:.0f}"


def clusters(folder, texts):
    """Each is timed beside a local run on the same rows, after one run that starts its workers."""
    source = save(folder / "in.csv", texts[:CLUSTER_ROWS])
    rows = pyarrow.csv.read_csv(source)
    analyze = "analyze", "-i", source, "-o", folder / "out.parquet"

    def row(name, taken):
        return name, f"{CLUSTER_ROWS / taken:,.0f}", f"{measured(*analyze)[0] / taken:.2f}"

    with local_cluster() as address:
        import ray

        def on_ray(count):
            blocks = [rows[start : start + count // 10] for start in range(0, count, count // 10)]
            data = ray.data.from_arrow(blocks)
            data.map_batches(
                rootward.BatchAnalyzer(), batch_size=None, batch_format="pyarrow"
            ).materialize()

        with ray.init(address, logging_level="error"):
            on_ray(16_000)
            (through_api,) = seconds(lambda: on_ray(CLUSTER_ROWS), rounds=1)
        through_command, _ = measured(*analyze, "--ray", address)
    yield row("Ray Data, two nodes of one core", through_api)
    yield row("`--ray`, with start-up", through_command)

    from pyspark.sql import SparkSession

    os.environ |= {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    with SparkSession.builder.master("local[2]").getOrCreate() as spark:
        frame = spark.createDataFrame(pa.table(rows)).repartition(2).localCheckpoint()

        def on_spark(frame):
            rootward.analyze_spark(frame).write.parquet(str(folder / "spark"), mode="overwrite")

        on_spark(frame.sample(0.1))
        (taken,) = seconds(lambda: on_spark(frame), rounds=1)
    yield row("Spark, two local cores", taken)


HEADERS = {
    files: ("Rows, CSV to CSV", "Seconds", "Peak MB"),
    clusters: (f"{CLUSTER_ROWS:,} rows on", "Rows/s", "Against the local command"),
}


def main(*parts):
    texts = [text for domain in DOMAINS for text in unlabelled(domain, None)]
    random.Random(0).shuffle(texts)
    for part, header in HEADERS.items():
        if not parts or part.__name__ in parts:
            with tempfile.TemporaryDirectory() as folder:
                table(header, part(Path(folder), texts))


if __name__ == "__main__":
    main(*sys.argv[1:])
