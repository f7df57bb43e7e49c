"""A document as an indented tree, one phrase a line."""

from collections.abc import Iterator
from typing import NamedTuple

from rootward.core.document import Document, Level
from rootward.core.phrase import Phrase, Rated
from rootward.render.lettering import one_line, shorten, signed
from rootward.render.palette import STYLES

_LABEL_WIDTH = max(map(len, STYLES))
_VERDICT_WIDTH = len(" +0.00 ") + _LABEL_WIDTH + 2
_LEAST_TEXT_WIDTH = 24


class Screen(NamedTuple):
    width: int = 100
    colour: bool = False


def terminal_lines(document: Document, level: Level, screen: Screen) -> Iterator[str]:
    sentences = [] if level == "document" else document.sentences
    if len(sentences) != 1:
        summary = f"document of {len(sentences)} sentences" if sentences else document.text
        yield _line(document, "", summary, screen)
    for sentence in sentences:
        if level == "sentence":
            yield _line(sentence, "  " * (len(sentences) > 1), sentence.text, screen)
        else:
            if len(sentences) > 1:
                yield "\n"
            yield from _tree(sentence.phrases[0], screen)


def _tree(root: Phrase, screen: Screen) -> Iterator[str]:
    pending = [(root, "", "")]  # a phrase, what leads to its line, and to its children's
    while pending:
        phrase, guide, below = pending.pop()
        parts = phrase.children[::-1]
        yield _line(phrase, guide, phrase.text, screen, whole=not parts)
        pending += [(last, below + "└ ", below + "  ") for last in parts[:1]]
        pending += [(part, below + "├ ", below + "│ ") for part in parts[1:]]


def _line(rated: Rated, guide: str, text: str, screen: Screen, whole: bool = False) -> str:
    label = rated.label
    verdict = f" {signed(rated.score)} {label:<{_LABEL_WIDTH}} "
    room = max(screen.width - _VERDICT_WIDTH - len(guide), _LEAST_TEXT_WIDTH)
    text = one_line(text) if whole else shorten(text, room)
    if screen.colour:
        verdict = f"\x1b[{STYLES[label].terminal}m{verdict}\x1b[0m"
        guide = guide and f"\x1b[38;5;244m{guide}\x1b[0m"
    return f"{verdict} {guide}{text}".rstrip() + "\n"
