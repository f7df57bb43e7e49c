"""Makes users' text safe to show, and fits it to a width."""

import html
import re
import unicodedata

from rootward.text.characters import EMOJI, UNSHOWABLE

# Control characters could drive a terminal, or reorder a line, and XML forbids them.
_UNSHOWABLE = re.compile(f"[{UNSHOWABLE}]+")
_GRAPHEME = re.compile(rf"{EMOJI} | .[\u0300-\u036f]*", re.VERBOSE)


def one_line(text: str) -> str:
    return text if text.isprintable() else _UNSHOWABLE.sub(" ", text)


def markup(text: str) -> str:
    """Text as the content of an HTML or SVG element."""
    return html.escape(one_line(text))


def cell_width(text: str) -> int:
    """The columns that text takes in a terminal: two for most emoji and East Asian letters."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(letter[0]) in "WF" or "\ufe0f" in letter else 1
        for letter in _GRAPHEME.findall(text)
    )


def shorten(text: str, width: int) -> str:
    """Text on one line of at most `width` columns, with "…" for what is left out of its middle."""
    if len(text) <= width and text.isascii() and text.isprintable():
        return text
    if len(text) > 16 * width:  # no need to measure what cannot be shown
        text = text[: 8 * width] + text[-8 * width :]
    text = one_line(text)
    if cell_width(text) <= width:
        return text
    keep = (width - 3) // 2
    while cell_width(short := _ends(text, keep)) > width:
        keep -= 1
    return short


def _ends(text: str, keep: int) -> str:
    """At most `keep` characters from each end, in whole words where there are any."""
    head, tail = text[:keep], text[-keep:]
    return f"{head.rpartition(' ')[0] or head} … {tail.partition(' ')[2] or tail}"


def signed(score: float) -> str:
    return f"{score:+z.2f}"
