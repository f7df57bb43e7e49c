"""Search, from Python and from the command."""

import csv

import numpy as np
import pytest

import rootward
from rootward.search import index as index_module

REVIEWS = [
    "Lovely screen. Sadly the battery dies very quickly, so I sent it back.",
    None,
    "The waiter was rude to us.",
    "=1+1 The delivery took three weeks.",
]
QUERY = "the battery drains fast"


@pytest.fixture(scope="module")
def relater():
    return rootward.load_relater()


def test_a_hit_has_its_place_and_its_sentiment(relater):
    sentence, phrase = (
        rootward.Index.build(REVIEWS, level=level, relater=relater).search(QUERY)
        for level in ("sentence", "phrase")
    )
    assert len(sentence) == len({(hit.row, hit.sentence) for hit in phrase}) == len(phrase) == 4
    assert (sentence[0].row, sentence[0].sentence, sentence[0].score < 0) == (0, 1, True)
    assert "battery dies" in phrase[0].text
    assert len(phrase[0].text) < len(sentence[0].text)
    assert all(REVIEWS[hit.row][hit.start : hit.end] == hit.text for hit in sentence + phrase)
    assert sentence[0].relatedness == pytest.approx(relater(QUERY, sentence[0].text), abs=0.03)


def test_many_blocks_give_the_best_of_all(relater, reviews, tmp_path, monkeypatch):
    monkeypatch.setattr(index_module, "_BLOCK", 200)
    rootward.Index.build(reviews, tmp_path / "index", relater=relater)
    hits = rootward.Index.open(tmp_path / "index", relater).search("the plot", 3)
    texts = [one.text for document in relater.analyzer.pipe(reviews) for one in document.sentences]
    best = np.sort(relater.scores(["the plot"] * len(texts), texts))[:-4:-1]
    np.testing.assert_allclose([hit.relatedness for hit in hits], best, atol=0.03)


def test_praise_comes_after_the_complaints_that_were_asked_for(relater):
    texts = ["It is wonderfully easy to clean.", "Washing it is an awful chore."]
    hits = rootward.Index.build(texts, relater=relater).search("It is terribly hard to clean.")
    assert [hit.row for hit in hits] == [1, 0]


def test_nothing_to_search_and_nothing_to_ask(relater):
    assert rootward.Index.build([None, " "], relater=relater).search(QUERY) == []
    with pytest.raises(rootward.InputError, match="query is empty"):
        rootward.Index.build(REVIEWS, relater=relater).search(" ")


def test_an_index_of_another_model_is_stale(tmp_path):
    relater = rootward.load_relater()
    relater.checksums = {"relatedness": {"vectors.safetensors": "other"}}
    rootward.Index.build(REVIEWS, tmp_path / "index", relater=relater)
    with pytest.raises(rootward.StaleIndexError):
        rootward.Index.open(tmp_path / "index")


def test_the_command_keeps_its_index_until_the_file_changes(command, tmp_path):
    source, saved = tmp_path / "reviews.txt", tmp_path / "reviews.index"
    source.write_text("\n".join(text or "" for text in REVIEWS))
    search = "search", QUERY, "-i", source, "--index"
    assert "battery dies" in command(*search, saved).splitlines()[1]
    made = saved.stat().st_mtime_ns
    command(*search, saved, "-o", tmp_path / "hits.csv")
    assert saved.stat().st_mtime_ns == made
    with (tmp_path / "hits.csv").open(encoding="utf-8-sig") as file:
        hits = {hit["row"]: hit["text"] for hit in csv.DictReader(file)}
    assert hits["3"].startswith("'=1+1")

    source.write_text("The battery drains fast.")
    assert command(*search, saved).splitlines()[1].endswith("The battery drains fast.")
    assert "not a Rootward index" in command(*search, source, status=1)
    assert source.read_text() == "The battery drains fast."
