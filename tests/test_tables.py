"""Readers and writers, on tables as people save them."""

import csv
import datetime
import gzip
import json
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rootward import InputError
from rootward.tables.columns import find_text_column
from rootward.tables.formats import read_table, write_table
from rootward.tables.table import Hints, values

ROWS = [
    ["id", "text", "price"],
    ["007", 'Très bon, really; "yes"', "4,5"],
    ["NA", "One\r\ntwo", ""],
]


def rows_of(path, **hints):
    table = read_table(path, Hints(**hints))
    rows = [list(row) for chunk in table.chunks() for row in zip(*map(values, chunk), strict=True)]
    return [table.schema.names, *rows]


def save(path, rows, encoding="utf-8", before="", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        file.write(before)
        csv.writer(file, **dialect).writerows(rows)
    return path


def copy(source, target, escape=False):
    table = read_table(source, Hints())
    write_table(target, table.schema, table.chunks(), escape)
    return target


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "before",
    ["", "sep={}\r\n", "Reviews, May 2026\n\n", "Export{0}{0}\n{0}{0}\n", "Exported:{}May\n"],
)
@pytest.mark.parametrize("column", [None, "TEXT "])
def test_csv_as_excel_saves_it(tmp_path, separator, encoding, before, column):
    rows = [*ROWS[:2], [], ["", "", ""], ROWS[2], []]
    path = save(tmp_path / "a.CSV", rows, encoding, before.format(separator), delimiter=separator)
    assert rows_of(path, column=column) == ROWS


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Иван Петров", "cp1251"),
        ("Łukasz Dąbrowski", "cp1250"),
        ("£5 naïve", "cp1252"),
        ("é\x1a", "utf-8"),
    ],
)
def test_a_few_foreign_names_among_english_texts(tmp_path, name, encoding):
    rows = [["name", "text"], *[["Kim", "The staff were kind"]] * 200, [name, "Fine"]]
    assert rows_of(save(tmp_path / "a.csv", rows, encoding)) == rows


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("text\nGood, cheap\n\nBad, slow\n\n", [["text"], ["Good, cheap"], [""], ["Bad, slow"]]),
        ('text\n"Good" food\n', [["text"], ['"Good" food']]),
        ('id\ttext\n1\t"Good" food\n', [["id", "text"], ["1", '"Good" food']]),
        (",text\n0,Good\n1,Bad\n", [["", "text"], ["0", "Good"], ["1", "Bad"]]),
        (
            "id,text,\n1,Good,5\n2,Bad,1\n",
            [["id", "text", ""], ["1", "Good", "5"], ["2", "Bad", "1"]],
        ),
        (
            "id,text,stars\n1,Good\n2,Bad,1,,\n",
            [["id", "text", "stars"], ["1", "Good", ""], ["2", "Bad", "1"]],
        ),
        ("id,text\n", [["id", "text"]]),
        ("id,text\n  \n1,Good\0\n", [["id", "text"], ["1", "Good\0"]]),
    ],
)
def test_csv_as_people_type_it(tmp_path, content, rows):
    (tmp_path / "a.csv").write_text(content)
    assert rows_of(tmp_path / "a.csv") == rows


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text, but image/png"),
        ("a.csv", b"name,text\nKim,Good, cheap\nLi,Bad, slow\n", "line 2: 3 cells under 2"),
        ("a.csv", b"id,text\n1,ok\n2,ok\n3,Good, cheap\n", "line 4: 3 cells under 2"),
        ("a.csv", b'id,text\n1,ok\n2,"Good\n3,ok\n', "line 3: .*never closed"),
        ("a.jsonl", b'{"text": "a"}\n\n[1]\n', "line 3: expected one whole JSON object"),
        ("a.jsonl", b'{"a":' + b"[" * 100_000, "line 1"),
        ("a.csv.gz", gzip.compress(b"id,text\n1,ok\n")[:-9], "cannot be decompressed"),
        ("a.parquet", b"id,text\n1,ok\n", "cannot be read as Parquet"),
        ("a.xlsx", b"id,text\n1,ok\n", "cannot be read as a workbook"),
    ],
    ids=range(10),
)
def test_a_broken_table_names_its_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        rows_of(tmp_path / name)


@pytest.mark.parametrize("suffix", ["tsv", "csv.gz", "csv.bz2", "jsonl.xz", "jsonl.zst", "parquet"])
@given(
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")), min_size=1, max_size=5)
)
def test_any_text_comes_out_as_it_went_in(tmp_path_factory, suffix, texts):
    folder = tmp_path_factory.mktemp("copy")
    rows = [["id", "text"], *([f"00{index}", text] for index, text in enumerate(texts))]
    assert rows_of(copy(save(folder / "a.csv", rows), folder / f"b.{suffix}")) == rows


def test_a_zipped_table(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.csv.zip", "w") as archive:
        archive.write(save(tmp_path / "a.csv", ROWS), "a.csv")
    assert rows_of(tmp_path / "a.csv.zip") == ROWS


def test_json_lines_keep_their_keys_and_types(tmp_path):
    records = [{"id": 2**70, "text": "Good", "tags": ["a", {"b": None}]}, {"id": "x", "new": 1.5}]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    written = copy(tmp_path / "a.jsonl", tmp_path / "b.jsonl").read_text().splitlines()
    assert list(map(json.loads, written)) == records
    assert rows_of(copy(tmp_path / "a.jsonl", tmp_path / "b.parquet"))[1:] == [
        [str(2**70), "Good", '["a",{"b":null}]', None],
        ["x", None, None, 1.5],
    ]


def test_parquet_keeps_its_types(tmp_path):
    table = pa.table(
        {
            "id": pa.array([2**62, None]),
            "when": pa.array([1, 2], pa.timestamp("ns", "UTC")),
            "kind": pa.array(["a", "a"]).dictionary_encode(),
            "tags": [[1], []],
        }
    )
    pq.write_table(table, tmp_path / "a.parquet")
    assert pq.read_table(copy(tmp_path / "a.parquet", tmp_path / "b.parquet")) == table
    first = rows_of(copy(tmp_path / "a.parquet", tmp_path / "b.xlsx"))[1]
    assert first == [str(2**62), "1970-01-01 00:00:00.000000001Z", "a", "[1]"]


def test_excel_keeps_its_cells(tmp_path):
    rows = [
        ["id", "text", "when", "paid"],
        ["007", "Très\nbon", datetime.datetime(2026, 5, 1, 9, 30), True],
        [8, "#N/A", None, 4.5],
    ]
    source = workbook(
        tmp_path / "a.xlsx", notes=[["Read me"], ["Hello"]], data=[["Export"], [], *rows]
    )
    written = openpyxl.load_workbook(copy(source, tmp_path / "b.xlsx")).active
    assert list(map(list, written.values)) == rows


def test_two_sheets_of_data_need_a_choice(tmp_path):
    path = workbook(tmp_path / "a.xlsx", may=[["text"], ["Good"]], june=[["note"], ["Bad"]])
    with pytest.raises(InputError, match="'may', 'june': choose one with --sheet"):
        rows_of(path)
    assert rows_of(path, sheet="June") == rows_of(path, column="note") == [["note"], ["Bad"]]


def test_formulas_stay_text(tmp_path):
    risky = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1+1", "\t=1", "{=1}", "<r>x</r>", "http://a.org"]
    safe = ["-5", "+1.5e3", "-1,5", "-", "a=b"]
    source = save(tmp_path / "a.csv", [["=id", "text"], *(["1", text] for text in risky + safe)])
    header, *rows = rows_of(copy(source, tmp_path / "b.csv", escape=True))
    assert header[0] == "'=id"
    assert [text for _, text in rows] == [f"'{text}" for text in risky[:6]] + risky[6:] + safe
    sheet = openpyxl.load_workbook(copy(source, tmp_path / "b.xlsx")).active
    assert [(cell.value, cell.data_type) for cell in sheet["B"][1:]] == [
        (t, "s") for t in risky + safe
    ]


def test_excel_refuses_what_it_would_cut(tmp_path):
    with pytest.raises(InputError, match="32,767 characters in a cell; row 1"):
        copy(save(tmp_path / "a.csv", [["text"], ["a" * 40_000]]), tmp_path / "b.xlsx")


@pytest.mark.parametrize(
    ("rows", "name", "expected"),
    [
        ([["id", "day", "mood", "said"], ["a1", "2026-01-01", "glad", "Very good"]], None, 3),
        ([["name", "Review"], ["Kim Li", "Very good"]], None, 1),
        ([["id", "said"], ["1", "Good"]], None, 1),
        ([["Text", "text"], ["a", "b"]], "text", 1),
        (
            [["title", "said"], ["So good", "Very good"]],
            None,
            "'title', 'said': choose with --column",
        ),
        ([["id", "said"], ["1", "Good"]], "txet", "no column 'txet'; the columns are 'id', 'said'"),
        ([["a", "a"], ["1", "Good"]], "a", "more than one column"),
        ([["1", "It was good."], ["2", "It was bad."]], None, "first row should name the columns"),
    ],
)
def test_the_text_column(tmp_path, rows, name, expected):
    table = read_table(save(tmp_path / "a.csv", rows), Hints(name))
    if isinstance(expected, int):
        assert find_text_column(table, name) == expected
    else:
        with pytest.raises(InputError, match=expected):
            find_text_column(table, name)
