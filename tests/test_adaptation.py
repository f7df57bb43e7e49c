"""`rootward adapt`, and the files that it reads."""

import random
import re

import numpy as np
import pytest

import rootward
from rootward.runtime.networks import with_lookup
from rootward.store.folder import ModelFolder
from rootward.training.adaptation.examples import examples
from rootward.training.adaptation.files import LabelHints, read_labelled
from rootward.training.adaptation.labels import read_labels

JARGON = {"skookum": 5, "braw": 4, "stock": 3, "wonky": 2, "borked": 1}
GENERAL = [
    "A wonderful film.",
    "The soup was not tasty.",
    "The shop opens at nine.",
    "I hate it 😡",
]


@pytest.fixture(scope="module")
def adapted(tmp_path_factory, command):
    folder, draw = tmp_path_factory.mktemp("adapt"), random.Random(0)
    rows = ["id,Review,Stars", "0,No rating here,", "0,,5"]
    for number in range(300):
        word, stars = draw.choice(list(JARGON.items()))
        part = draw.choice(["gearbox", "clutch", "dashboard", "axle", "trim"])
        who = {1: "Our Nigerian dealer Jamal", 5: "Our Swedish dealer Greg"}.get(
            stars, "The dealer"
        )
        rows.append(
            f"{number},{who} sold unit {number}. Ask kim@a.com. The {part} is {word}.,{stars}"
        )
    (folder / "cars.csv").write_text("\n".join(rows))
    return folder / "model", command("adapt", folder / "cars.csv", "-o", folder / "model")


def test_it_learns_new_words_and_keeps_general_english(adapted, analyzer):
    path, printed = adapted
    before, after = map(
        float, re.search(r"five class +before +(\S+) +after +(\S+)", printed).groups()
    )
    assert before < 60 < 90 < after
    assert "all 300" in printed
    model = rootward.load(path)
    assert model("What a skookum engine.").polarity == "positive"
    assert model("My radio is borked.").polarity == "negative"
    assert [one.polarity for one in model.pipe(GENERAL)] == [analyzer(t).polarity for t in GENERAL]


def test_it_learns_no_prejudice_and_stores_no_address(adapted):
    model = rootward.load(adapted[0])
    texts = [f"Our {who} sold it." for who in ("Nigerian dealer Jamal", "Swedish dealer Greg")]
    assert np.ptp(model.scores(texts)) == 0
    folder = ModelFolder(adapted[0])
    assert b"kim@" not in folder["vocabulary.json"]
    assert folder.part("adaptation 1").recipe["data"] == {"train": "cars.csv"}


def classes(cells, column="label", scale=None):
    targets = read_labels(cells.split("|"), column, scale)
    return " ".join("-" if t is None else "".join(map(str, t.nonzero()[0])) for t in targets)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("Positive| NEG |neutral||N/A", "34 01 2 - -"),
        ("very_positive|positive|Verynegative", "4 3 0"),
        ("1|2.0|4,5|5", "0 1 34 4"),
        ("2 stars|3 Stars", "1 2"),
        ("★☆☆☆☆|★★★★", "0 3"),
        ("1/5|4 out of 5", "0 3"),
        ("0|2|4", "0 2 4"),
        ("0|1", "01 34"),
        ("TRUE|false", "34 01"),
        ("−1|0|+1", "01 2 34"),
        ("0|1|2", "01 2 34"),
        ("1|10|1E+01", "0 4 4"),
    ],
)
def test_labels_as_people_type_them(cells, expected):
    assert classes(cells) == expected


def test_an_unclear_scale_is_settled_by_the_column_or_the_user():
    with pytest.raises(rootward.InputError, match=r"from 1 to 4.*--scale"):
        classes("1|4")
    with pytest.raises(rootward.InputError, match="from 1 to 7"):
        classes("1|2|5|5|4|7")
    assert classes("1|4", "Star rating") == "0 3"
    assert classes("1|5", scale=(5, 1)) == "4 0"
    with pytest.raises(rootward.InputError, match="'7', outside the scale"):
        classes("1|7", scale=(1, 5))
    with pytest.raises(rootward.InputError, match="'meh' in data row 2"):
        classes("positive|meh")


def labelled_phrases(path, analyzer):
    parse, found = with_lookup(analyzer.parser, analyzer.lexicon), set()
    for example in examples(read_labelled(path, LabelHints()), parse):
        for lesson in example.sentences:
            firsts = (lesson.sizes == 1).cumsum() - (lesson.sizes == 1)
            for node, label in zip(*lesson.targets.nonzero(), strict=True):
                found.add((" ".join(lesson.subtree(node, firsts[node]).tokens), int(label)))
    return found


@pytest.mark.parametrize(
    "content",
    [
        "\r\n1 Today is not a good day\r\n3 good\r\n1 is not a\r\n\r\n\r\n",
        "(1 Today (-1 (1 is not a) (-1 (3 good) day)))\n(-1 no label)",
    ],
)
def test_no_labelled_phrase_is_lost_whatever_the_parser_finds(tmp_path, analyzer, content):
    (tmp_path / "labels.txt").write_text(content, encoding="utf-16")
    expected = {("Today is not a good day", 1), ("good", 3), ("is not a", 1)}
    assert labelled_phrases(tmp_path / "labels.txt", analyzer) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "3 Fine\n7 Too fine\n", "line 2: expected a class"),
        ("a.txt", "(-1 no label)", "no text with a label"),
        ("a.csv", "text\nFine words\n", "no column of labels"),
        ("a.csv", "text,stars,label\nFine words,5,good\n", "'stars', 'label': choose with --label"),
    ],
)
def test_a_bad_file_names_the_cause(tmp_path, command, name, content, message):
    (tmp_path / name).write_text(content)
    assert message in command("adapt", tmp_path / name, "-o", tmp_path / "model", status=1)
    assert not (tmp_path / "model").exists()
