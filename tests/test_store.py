import json
import shutil

import pytest

import rootward
from rootward.store.atomic import staged
from rootward.store.folder import SHIPPED

CHECKED = sorted(path.name for path in SHIPPED.iterdir() if path.name != "README.md")


@pytest.fixture
def model(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "model")


def edit_manifest(model, **changes):
    path = model / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_copied_folder_gives_the_same_results(model, analyzer):
    assert rootward.load(str(model))("A fine film.").score == analyzer("A fine film.").score


@pytest.mark.parametrize("name", CHECKED)
def test_a_damaged_or_missing_file_is_named(model, name):
    path = model / name
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(rootward.ModelError, match=f"damaged: {path.name}"):
        rootward.load(model)
    path.unlink()
    with pytest.raises(rootward.ModelError, match=path.name):
        rootward.load(model)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format_version": 99, "novelty": 1}, "format 99.*upgrade Rootward"),
        ({"format_version": "one"}, "damaged"),
        ({"files": {}}, "does not list"),
        ({"files": {"../other": ""}}, "outside the folder"),
    ],
)
def test_manifests_are_read_strictly(model, changes, message):
    edit_manifest(model, **changes)
    with pytest.raises(rootward.ModelError, match=message):
        rootward.load(model)


def test_a_mistyped_folder(model):
    with pytest.raises(rootward.ModelError, match="no such folder"):
        rootward.load(model / "typo")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def fail_halfway():
        with staged(path) as draft:
            draft.write_text("half")
            raise OSError("disk full")

    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(OSError, match="disk full"):
        fail_halfway()
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
