import json
import os
import pty
import subprocess
import sys

import pytest

from rootward.analyzer.batching import MAX_CHARACTERS

TEXT = "The crème brûlée wasn’t good. Lovely staff!"


def records(output):
    return [json.loads(line) for line in output.split("\n")[:-1]]


def test_json_holds_what_the_api_gives(command, analyzer):
    (record,), document = records(command("analyze", TEXT, "--format", "json")), analyzer(TEXT)
    assert (record["text"], record["score"]) == (TEXT, document.score)
    for written, sentence in zip(record["sentences"], document.sentences, strict=True):
        assert written["tokens"] == [token._asdict() for token in sentence.tokens]
        for fields, phrase in zip(written["phrases"], sentence.phrases, strict=True):
            assert tuple(sentence.phrases[i] for i in fields.pop("children")) == phrase.children
            assert tuple(fields.pop("probabilities")) == phrase.probabilities
            names = "text", "start", "end", "score", "label", "polarity"
            assert fields == {name: getattr(phrase, name) for name in names}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_argument_stdin_and_file_agree(command, tmp_path, encoding):
    (tmp_path / "in.txt").write_bytes(TEXT.encode(encoding))
    expected = command("analyze", TEXT)
    assert command("analyze", "-i", tmp_path / "in.txt") == expected
    assert command("analyze", stdin=TEXT.encode(encoding)) == expected


def test_accents_after_a_long_plain_start_are_never_garbled(command, tmp_path):
    path, start = tmp_path / "in.txt", (b"a" * 999 + b"\n") * 1100
    arguments = "analyze", "-i", path, "--lines", "--level", "document"
    path.write_bytes(start + "café".encode())
    assert command(*arguments).endswith(" café\n")
    path.write_bytes(start + "café au lait".encode("cp1252"))
    assert "in.txt is not utf-8 text" in command(*arguments, status=1)
    assert command(*arguments, "--encoding", "cp1252").endswith(" café au lait\n")


def test_lines_gives_one_document_a_line(command):
    arguments = "analyze", "--lines", "--format", "json", "--level", "document"
    found = records(command(*arguments, stdin=b"Good. Very.\r\n\r\nbad"))
    assert [record["text"] for record in found] == ["Good. Very.", "", "bad"]
    assert "sentences" not in found[0]


def test_split_and_tokenized(command):
    arguments = "analyze", "--split", "lines", "--tokenized", "--format", "brackets"
    first, second = command(*arguments, stdin=b"Fine . don't\n-LRB-").splitlines()
    assert " don't)" in first
    assert second.endswith(" -LRB-)")


@pytest.mark.parametrize(
    ("name", "start"), [("a.JSON", "{"), ("a.svg", "<svg"), ("a.html", "<!DOCTYPE"), ("a.ptb", "(")]
)
def test_the_extension_chooses_the_format(command, tmp_path, name, start):
    assert command("analyze", TEXT, "-o", tmp_path / name) == ""
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


def test_colour_is_for_terminals(command):
    assert "\x1b" not in command("analyze", TEXT)
    assert "\x1b" not in command("analyze", TEXT, env={"FORCE_COLOR": "1", "NO_COLOR": "1"})
    reader, terminal = pty.openpty()
    subprocess.run([sys.executable, "-m", "rootward", "analyze", "Superb"], stdout=terminal, env={})
    assert b"\x1b[48;5;" in os.read(reader, 999)


def test_errors_are_one_line_and_lose_nothing(command, tmp_path):
    source, output = tmp_path / "in.txt", tmp_path / "out.txt"
    assert "in.txt: No such file" in command("analyze", "-i", source, status=1)
    source.write_text("Fine.\n" + "a" * (MAX_CHARACTERS + 1))
    output.write_text("earlier results")
    assert "--lines" in command("analyze", "-i", source, "-o", output, status=1)
    assert "line 2 has more" in command("analyze", "-i", source, "-o", output, "--lines", status=1)
    assert "is the input" in command("analyze", "-i", output, "-o", output, status=1)
    assert "no format goes by .png" in command("analyze", "a", "-o", tmp_path / "a.png", status=1)
    assert "not a Rootward model" in command("analyze", "a", "--model", tmp_path, status=1)
    assert "not utf-8 text" in command("analyze", "caf\udce9", "--format", "json", status=1)
    assert output.read_text() == "earlier results"
    assert sorted(tmp_path.iterdir()) == [source, output]


def test_a_closed_pipe_is_no_error():
    line = f"yes 'A fine film.' | {sys.executable} -m rootward analyze --lines | head -n 1"
    done = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert done.stdout.endswith("A fine film.\n")
    assert done.stderr == ""


def test_help_imports_nothing_heavy():
    script = "import rootward.commands.main, sys; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
