"""The look of each class.

Orange against blue survives every common colour blindness, and strong classes are darker. Colour
is never the only cue: each class also has a sign or its name beside it.
"""

from typing import NamedTuple

from rootward.core.sentiment import LABELS


class Style(NamedTuple):
    sign: str
    fill: str
    ink: str  # for text on the fill
    terminal: str  # the same pair, as SGR parameters for 256 colours


_DARK, _LIGHT = "#111111", "#ffffff"
STYLES = dict(
    zip(
        LABELS,
        [
            Style("--", "#b34700", _LIGHT, "48;5;130;38;5;231"),
            Style("-", "#ffb866", _DARK, "48;5;215;38;5;16"),
            Style("0", "#e8e8e8", _DARK, "38;5;244"),
            Style("+", "#8cc4f5", _DARK, "48;5;117;38;5;16"),
            Style("++", "#1456a8", _LIGHT, "48;5;25;38;5;231"),
        ],
        strict=True,
    )
)
