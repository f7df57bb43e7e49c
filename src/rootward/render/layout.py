"""Where each phrase and token of a sentence is drawn, in pixels."""

from typing import NamedTuple

from rootward.core.document import Sentence
from rootward.core.phrase import Phrase
from rootward.render.lettering import cell_width, shorten

RADIUS, FONT_SIZE, MARGIN = 11, 15, 16
PAGE_WIDTH = 960
_LETTER = 0.61 * FONT_SIZE  # the width of a monospace letter
_STEP = 2 * RADIUS + 6
_LONGEST_TOKEN = 40


class Point(NamedTuple):
    x: float
    y: float


class Layout(NamedTuple):
    """An upright tree stands on its words. A sideways one has a word a row, at its right."""

    width: float
    height: float
    upright: bool
    nodes: dict[Phrase, Point]
    words: list[tuple[str, Point]]


def lay_out(sentence: Sentence) -> Layout:
    """Upright if that fits a page, and otherwise sideways, so that text is never scaled down."""
    words = [shorten(token.text, _LONGEST_TOKEN) for token in sentence.tokens]
    widths = [cell_width(word) * _LETTER for word in words]
    lanes = [max(width + _LETTER, _STEP) for width in widths]
    upright = sum(lanes) + 2 * MARGIN <= PAGE_WIDTH
    if not upright:
        lanes = [_STEP] * len(words)

    # Children before parents, last token first: each phrase's place along the words, and height.
    places: dict[Phrase, tuple[float, int]] = {}
    edge, remaining = MARGIN + sum(lanes), reversed(lanes)
    for phrase in reversed(sentence.phrases):
        if phrase.children:
            (left, left_height), (right, right_height) = (
                places[child] for child in phrase.children
            )
            places[phrase] = (left + right) / 2, max(left_height, right_height) + 1
        else:
            lane = next(remaining)
            places[phrase] = edge - lane / 2, 0
            edge -= lane

    def point(along: float, across: float) -> Point:
        return Point(along, across) if upright else Point(across, along)

    leaf_line = MARGIN + RADIUS + _STEP * places[sentence.phrases[0]][1]
    word_line = leaf_line + RADIUS + (FONT_SIZE if upright else _LETTER)
    nodes = {
        phrase: point(along, leaf_line - _STEP * height)
        for phrase, (along, height) in reversed(places.items())
    }
    anchors = (point(places[leaf][0], word_line) for leaf in sentence.phrases if not leaf.children)
    size = point(sum(lanes) + 2 * MARGIN, word_line + MARGIN + (0 if upright else max(widths)))
    return Layout(*size, upright, nodes, list(zip(words, anchors, strict=True)))
