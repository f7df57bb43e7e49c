import itertools
import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from test_text import typed_text

from rootward.render.formats import render
from rootward.render.layout import PAGE_WIDTH
from rootward.render.lettering import cell_width
from rootward.render.palette import STYLES
from rootward.render.terminal import Screen

LONG = (
    "Although the first hour wanders through one dull subplot after another, and the jokes rarely "
    "land, the two leads are so warm, so funny and so plainly fond of each other that by the end I "
    "had forgiven the film nearly everything and wanted to see it again with my friends."
)
HOSTILE = (
    "<script>document.title='x'</script> <img src=x onerror=alert(1)> &amp; \x1b[31m \u202e ]]>"
)


def rendered(document, name, level="phrase", width=100):
    return "".join(render([document], name, level, Screen(width)))


@given(typed_text)
def test_any_text_gives_valid_output(analyzer, text):
    document = analyzer(text)
    assert ElementTree.fromstring(rendered(document, "svg")).tag.endswith("svg")
    assert "\0" not in rendered(document, "tree") + rendered(document, "html")
    text = text.encode(errors="replace").decode()  # JSON cannot hold half a surrogate pair
    assert json.loads(rendered(analyzer(text), "json"))["text"] == text


def test_a_long_sentence_fits_the_terminal_with_every_word(analyzer):
    document = analyzer(LONG + "😍")
    lines, (sentence,) = rendered(document, "tree", width=100).splitlines(), document.sentences
    assert max(map(cell_width, lines)) <= 100
    for line, phrase in zip(lines, sentence.phrases, strict=True):
        assert phrase.label in line
        assert phrase.children or line.endswith(f" {phrase.text}")


def test_levels(analyzer):
    document = analyzer("Superb. Dull.")
    levels = "document", "sentence", "phrase"
    assert [rendered(document, "tree", level).count("\n") for level in levels] == [1, 3, 9]
    assert [rendered(document, "html", level).count("<svg") for level in levels] == [0, 0, 2]


def test_text_cannot_drive_the_terminal(analyzer):
    for tokenized in False, True:
        printed = rendered(analyzer(HOSTILE, tokenized=tokenized), "tree")
        assert not {"\x1b", "\u202e"} & set(printed)


def test_signs_are_readable_on_their_colours():
    def luminance(colour):
        channels = ((value / 255) ** 2.2 for value in bytes.fromhex(colour[1:]))
        return sum(map(float.__mul__, channels, (0.2126, 0.7152, 0.0722))) + 0.05

    assert len({style.sign for style in STYLES.values()}) == 5
    for style in STYLES.values():
        dark, light = sorted(map(luminance, (style.fill, style.ink)))
        assert light / dark > 4.5


@pytest.mark.parametrize("text", ["A WARM, wonderful film 😍 很好", LONG])
def test_no_word_or_node_overlaps_another_or_leaves_the_picture(page, analyzer, text):
    page.set_content(rendered(analyzer(text), "html"))
    measure = "all => all.map(one => one.getBoundingClientRect().toJSON())"
    (picture,) = page.locator("svg").evaluate_all(measure)
    boxes = page.locator("svg > g > text, circle").evaluate_all(measure)
    assert picture["width"] <= PAGE_WIDTH
    assert len(boxes) == 3 * len(analyzer(text).sentences[0].tokens) - 1

    def overlap(a, b):
        across = a["left"] < b["right"] and b["left"] < a["right"]
        return across and a["top"] < b["bottom"] and b["top"] < a["bottom"]

    assert not any(itertools.starmap(overlap, itertools.combinations(boxes, 2)))
    assert all(
        box["right"] <= picture["right"] and box["bottom"] <= picture["bottom"] for box in boxes
    )


def test_markup_stays_text_in_pages_and_notebooks(page, analyzer):
    document, requests = analyzer(HOSTILE, split="none"), []
    page.on("request", lambda request: requests.append(request.url))
    views = document._repr_html_(), document.sentences[0]._repr_html_()
    for html in rendered(document, "html"), rendered(document, "html", "document"), *views:
        page.set_content(html)
        assert page.locator("script, img").count() == 0
        assert "<script>document.title='x'</script>" in page.inner_text("body")
    assert requests == []


def test_a_picture_too_large_to_hold_is_the_same(analyzer, monkeypatch):
    document = analyzer("A fine 😍 film. " * 100)
    held = rendered(document, "svg")
    monkeypatch.setattr("rootward.render.svg._HELD_BYTES", 100)
    assert rendered(document, "svg") == held
