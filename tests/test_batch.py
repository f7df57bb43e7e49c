"""Tables through `rootward analyze`."""

import csv
import io
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from test_tables import rows_of, save

import rootward
from rootward.analyzer.batching import MAX_CHARACTERS
from rootward.batch.journal import Journal

GOOD = "The pizza was great but the waiter was rude. We loved it!"


def records(output):
    csv.field_size_limit(2 * MAX_CHARACTERS)
    return list(csv.DictReader(io.StringIO(output, newline="")))


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture(scope="module")
def large(tmp_path_factory, reviews):
    rows = ([f"{row:06}", f"{reviews[row % len(reviews)][:60]} {row}"] for row in range(20_000))
    return save(tmp_path_factory.mktemp("large") / "in.csv", [["id", "text"], *rows])


def test_one_row_out_for_each_row_in(tmp_path, command, analyzer):
    texts = [GOOD, "", " \n", "a" * (MAX_CHARACTERS + 1), "Dull."]
    source = save(tmp_path / "a.csv", [["Score", "text"], *(["007", text] for text in texts)])
    found = records(command("analyze", "-i", source))
    assert list(found[0]) == ["Score", "text", "score_2", "label", "polarity", "status"]
    assert [(row["Score"], row["text"]) for row in found] == [("007", text) for text in texts]
    assert [row["status"] for row in found] == ["ok", "empty", "empty", "too long", "ok"]
    assert float(found[0]["score_2"]) == round(analyzer(GOOD).score, 4)
    assert (found[1]["score_2"], found[4]["polarity"]) == ("", "negative")


@pytest.mark.parametrize("level", ["sentence", "phrase"])
def test_spans_join_back_to_their_rows(tmp_path, command, analyzer, level):
    texts = ["😍 Fine.", *[""] * 2500, GOOD]
    source = save(tmp_path / "a.csv", [["id", "text"], *enumerate(texts)])
    command("analyze", "-i", source, "--level", level, "-o", tmp_path / "b.parquet")
    names, *rows = rows_of(tmp_path / "b.parquet")
    assert names[:6] == ["id", "row", "sentence", "start", "end", f"{level}_text"]
    assert {row[1] for row in rows} == set(range(len(texts)))
    for name, row, _, start, end, text, *_ in rows:
        assert (name, texts[row][start:end]) == (str(row), text or "")
    spans = [s.phrases if level == "phrase" else [s] for s in analyzer(GOOD).sentences]
    assert [row[5] for row in rows if row[1] == 2501] == [s.text for each in spans for s in each]


def test_key_phrase_and_target_columns(command):
    targets = "--target", "pizza,wine", "--target", "service=waiter"
    (row,) = records(command("analyze", GOOD, "--key-phrases", *targets))
    assert {"great", "rude"} <= set(row["key_phrases"].split(" | "))
    assert float(row["service_score"]) < 0 < float(row["pizza_score"])
    assert row["wine_score"] == ""


def test_escaping_can_be_turned_off(command, tmp_path):
    source = save(tmp_path / "a.csv", [["text"], ["=good"]])
    assert records(command("analyze", "-i", source))[0]["text"] == "'=good"
    assert records(command("analyze", "-i", source, "--no-escape"))[0]["text"] == "=good"


def test_a_table_can_be_shown_as_trees(command, tmp_path):
    source = save(tmp_path / "a.txt", [["id", "said"], ["1", "Good"]], delimiter="\t")
    assert (
        command("analyze", "-i", source, "--column", "said", "--format", "brackets") == "(3 Good)\n"
    )


def test_reported_table_faults(cases, command, tmp_path):
    broken_line, byte_order_mark = cases["csv"]
    (path := tmp_path / "a.csv").write_bytes(broken_line.encode())
    assert [row["id"] for row in records(command("analyze", "-i", path))] == ["1", "2"]
    path.write_bytes(byte_order_mark.encode())
    assert len(records(command("analyze", "-i", path, "--column", "text"))) == 1


@pytest.mark.parametrize("suffix", ["csv.gz", "xlsx", "parquet"])
def test_a_killed_run_resumes_to_the_same_file(large, tmp_path, command, suffix):
    whole, output = tmp_path / "whole" / f"out.{suffix}", tmp_path / f"out.{suffix}"
    command("analyze", "-i", large, "-o", whole, "--threads", 1)
    arguments = ["analyze", "-i", large, "-o", output, "--threads", "2"]
    journal = Path(f"{output}.rootward-partial")
    with subprocess.Popen([sys.executable, "-m", "rootward", *arguments], stderr=-1) as process:
        wait_until(lambda: len(list(journal.glob("*.arrow"))) >= 2)
        process.send_signal(signal.SIGKILL)
        process.communicate(timeout=60)  # returns only once its workers have gone too
    assert not output.exists()
    command(*arguments)
    assert output.read_bytes() == whole.read_bytes()
    assert sorted(tmp_path.iterdir()) == [output, whole.parent]


def test_resuming_reuses_only_what_still_fits(tmp_path):
    def run(identity, chunks):
        computed = []

        def compute(chunks):
            for texts in chunks:
                computed.extend(texts)
                yield pa.table({"text": texts})

        found = Journal(tmp_path / "out", identity).results(chunks, compute)
        assert [table["text"].to_pylist() for table in found] == chunks
        return computed

    assert run("job", [["a"], ["b"]]) == ["a", "b"]
    assert run("job", [["a"], ["edited"], ["c"]]) == ["edited", "c"]
    assert run("other job", [["a"]]) == ["a"]


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_a_full_disk_leaves_the_old_output(large, tmp_path, suffix):
    (output := tmp_path / f"out.{suffix}").write_text("old")
    done = subprocess.run(
        [sys.executable, "-m", "rootward", "analyze", "-i", large, "-o", output],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, output.read_text()) == (1, "old")
    assert "File too large" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_batch_function_takes_arrow_and_plain_columns(analyzer):
    analyze = rootward.BatchAnalyzer("said", targets={"service": ["waiter"]})
    table = pa.table({"label": [1, 2], "said": [GOOD, None]})
    results = analyze(table)
    assert results.select([0, 1]) == table
    assert results["score"].to_pylist() == [round(analyzer(GOOD).score, 4), None]
    assert results.column_names[3:] == ["label_2", "polarity", "status", "service_score"]
    assert analyze(table.to_batches()[0]) == analyze(table.to_pydict()) == results
    assert analyze(table[:0]) == results[:0]


def test_a_parquet_file_keeps_its_pandas_index_but_no_stale_schema(tmp_path, command):
    table = pa.table(pd.DataFrame({"text": ["Good"]}, index=["kim"]))
    notes = table.schema.metadata | {b"org.apache.spark.sql.parquet.row.metadata": b"{}"}
    pq.write_table(table.replace_schema_metadata(notes), tmp_path / "a.parquet")
    command("analyze", "-i", tmp_path / "a.parquet", "-o", tmp_path / "b.parquet")
    assert pd.read_parquet(tmp_path / "b.parquet").loc["kim", "polarity"] == "positive"
    assert list(pq.read_schema(tmp_path / "b.parquet").metadata) == [b"pandas"]
