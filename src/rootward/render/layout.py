"""Where each phrase and token of a sentence is drawn, in pixels."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from rootward.core.tree import children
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
    """An upright tree stands on its words. A sideways one has a word a row, at its right.

    `edges` is an SVG path, and each word has the place of its baseline's middle, or else start.
    """

    width: float
    height: float
    upright: bool
    nodes: list[Point]
    edges: str
    words: list[tuple[str, Point]]


def lay_out(
    tokens: Sequence[str], firsts: Sequence[int], sizes: Sequence[int], room: float = PAGE_WIDTH
) -> Layout:
    """Upright if that fits the room, and otherwise sideways, so that text is never scaled down."""
    words = [shorten(token, _LONGEST_TOKEN) for token in tokens]
    widths = [cell_width(word) * _LETTER for word in words]
    lanes = [max(width + _LETTER, _STEP) for width in widths]
    upright = sum(lanes) + 2 * MARGIN <= room
    if not upright:
        lanes = [_STEP] * len(words)

    # Each phrase's place along the words, and its height. A head stands over its own word.
    ends = accumulate(lanes, initial=MARGIN)
    centres = [end + lane / 2 for end, lane in zip(ends, lanes, strict=False)]
    below = [children(firsts, sizes, node) for node in range(len(sizes))]
    along, heights = [0.0] * len(sizes), [0] * len(sizes)
    for node, parts in reversed(list(enumerate(below))):
        own = firsts[node]
        for part in parts:
            own += sizes[part] * (firsts[part] == own)
            heights[node] = max(heights[node], heights[part] + 1)
        has_word = own < firsts[node] + sizes[node]
        along[node] = centres[own] if has_word else (along[parts[0]] + along[parts[-1]]) / 2

    def point(along: float, across: float) -> Point:
        return Point(round(along), round(across)) if upright else Point(round(across), round(along))

    leaf_line = MARGIN + RADIUS + _STEP * heights[0]
    word_line = leaf_line + RADIUS + (FONT_SIZE if upright else _LETTER)
    nodes = [point(at, leaf_line - _STEP * up) for at, up in zip(along, heights, strict=True)]
    bend = "M{} {}H{}V{}" if upright else "M{0} {1}V{3}H{2}"
    edges = (
        bend.format(*nodes[node], *nodes[c]) for node, parts in enumerate(below) for c in parts
    )
    anchors = (Point(x, y + FONT_SIZE // 3) for x, y in (point(at, word_line) for at in centres))
    size = point(sum(lanes) + 2 * MARGIN, word_line + MARGIN + (0 if upright else max(widths)))
    return Layout(*size, upright, nodes, "".join(edges), list(zip(words, anchors, strict=True)))
