"""Downloads, from a local mirror; word vectors; ready-made parses."""

import gzip
import hashlib
import http.server
import struct
import tarfile
import threading
import zipfile
from functools import partial

import pytest

import rootward
from rootward.corpora import locations
from rootward.corpora.pairs import read_pairs
from rootward.corpora.parses import DependencyTrees, read_constituencies, read_dependencies
from rootward.corpora.vectors import read_vectors


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    (folder := tmp_path / "mirror").mkdir()
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("ROOTWARD_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("ROOTWARD_DATA", str(tmp_path / "data"))
        monkeypatch.setattr(locations.platformdirs, "user_cache_path", lambda _: tmp_path / "cache")
        yield folder
        server.shutdown()


def test_a_download_is_checked_and_kept(mirror, monkeypatch, tmp_path):
    with pytest.raises(
        rootward.InputError, match=f"put its trees/dev.txt at {tmp_path}/data/sst/dev.txt"
    ):
        locations.locate("sst/dev")
    with zipfile.ZipFile(path := mirror / "trainDevTestTrees_PTB.zip", "w") as archive:
        archive.writestr("trees/dev.txt", "(2 a)")
    with pytest.raises(rootward.InputError, match="checksum is wrong"):
        locations.locate("sst/dev")
    origin = locations.ORIGINS["sst/dev"]._replace(
        sha256=hashlib.sha256(path.read_bytes()).hexdigest()
    )
    monkeypatch.setitem(locations.ORIGINS, "sst/dev", origin)
    assert locations.locate("sst/dev").read_text() == "(2 a)"
    path.unlink()
    assert locations.locate("sst/dev") == tmp_path / "cache/sst/dev.txt"


def test_a_file_inside_an_archive_is_taken_out_and_checked(mirror, tmp_path):
    (tmp_path / "test.txt").write_text("a b sports")
    with tarfile.open(mirror / "data-web-snippets.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "test.txt", "data-web-snippets/test.txt")
    assert locations.locate("web-snippets/test").read_text() == "a b sports"
    with pytest.raises(rootward.InputError, match=r"put its data-web-snippets/train\.txt at"):
        locations.locate("web-snippets/train")
    with zipfile.ZipFile(mirror / "sick_trial.zip", "w") as archive:
        archive.writestr("SICK_trial.txt", "not the published file")
    with pytest.raises(rootward.InputError, match="checksum is wrong"):
        locations.locate("sick/dev")
    assert locations.find("sick/dev") is None


def test_constituency_parent_files(tmp_path):
    (tmp_path / "a.toks").write_text("a fine film")
    (tmp_path / "a.cparents").write_text("4 5 5 0 4")
    ((tokens, sizes),) = read_constituencies(tmp_path)
    assert (tokens, sizes.tolist()) == (["a", "fine", "film"], [3, 1, 2, 1, 1])
    (tmp_path / "a.cparents").write_text("5 4 5 0 4")
    with pytest.raises(rootward.InputError, match="line 1: the parents do not make a binary tree"):
        list(read_constituencies(tmp_path))


@pytest.mark.parametrize(
    ("name", "content", "scale"),
    [
        ("a.csv", "id,first,second,score\n7,A dog runs,A dog jogs,4\n8,It rains,,2\n", (1, 5)),
        ("a.csv", "Similarity;A;B\n0,75;A dog runs;A dog jogs\n", (0, 1)),
        ("sts-dev.csv", "genre\tfile\tyear\t0001\t3.75\tA dog runs\tA dog jogs\tmore\n", (0, 5)),
    ],
)
def test_scored_pairs(tmp_path, name, content, scale):
    (tmp_path / name).write_text(content)
    assert read_pairs(tmp_path / name, scale) == [("A dog runs", "A dog jogs", 4)]
    with pytest.raises(rootward.InputError, match="pair 1: expected a score from 10 to 20"):
        read_pairs(tmp_path / name, (10, 20))


TEXT = "The 1 2\n. . . 3 4\nthe 5 6\n"
BINARY = b"2 2\n" + b"The " + struct.pack("<2f", 1, 2) + b"\nx " + struct.pack("<2f", 3, 4)


@pytest.mark.parametrize(
    ("name", "content", "second"),
    [
        ("glove.txt", TEXT.encode(), ". . ."),
        ("glove.txt.gz", gzip.compress(TEXT.encode()), ". . ."),
        ("word2vec.txt", f"3 2\n{TEXT}".replace("\n", " \r\n").encode(), ". . ."),
        ("word2vec.bin", BINARY, "x"),
    ],
    ids=range(4),
)
def test_vector_formats(tmp_path, name, content, second):
    (tmp_path / name).write_bytes(content)
    vectors = read_vectors(tmp_path / name, 10, ())
    assert {word: row.tolist() for word, row in vectors.items()} == {"the": [1, 2], second: [3, 4]}


def test_conllu_and_parent_files_agree(tmp_path):
    rows = [
        "# a",
        "1\tDogs\t_\t_\t_\t_\t2\tnsubj",
        "2\tbark\t_\t_\t_\t_\t0\troot",
        "3\t!\t_\t_\t_\t_\t2\tp",
    ]
    (tmp_path / "a.conllu").write_text("\n".join(rows))
    for suffix, content in {
        "toks": "Dogs bark !",
        "parents": "2 0 2",
        "rels": "nsubj root p",
    }.items():
        (tmp_path / f"b.{suffix}").write_text(content)
    first, second = read_dependencies(tmp_path)
    assert first == second
    shape = DependencyTrees(tmp_path)([["dogs", "bark", "!"]])
    assert shape.sizes[shape.whole].tolist() == [3, 1, 1]
    (tmp_path / "b.parents").write_text("2 1 0")
    with pytest.raises(rootward.InputError, match="line 1: the heads go round in a circle"):
        list(read_dependencies(tmp_path))
