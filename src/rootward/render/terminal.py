"""A document as an indented tree, one phrase a line."""

from collections.abc import Iterator
from typing import NamedTuple

from rootward.core.document import Document, Level
from rootward.core.nodes import Nodes
from rootward.core.tree import children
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
        yield _line(document.score, document.label, "", summary, screen)
    indent = "  " * (len(sentences) > 1)
    for sentence in sentences:
        if level == "sentence":
            yield _line(sentence.score, sentence.label, indent, sentence.text, screen)
        else:
            if len(sentences) > 1:
                yield "\n"
            yield from _tree(sentence.nodes, screen)


def _tree(nodes: Nodes, screen: Screen) -> Iterator[str]:
    (starts, ends, _), (scores, labels, _) = nodes.spans(), nodes.verdicts()
    pending = [(0, "", "")]  # a phrase, what leads to its line, and to its children's
    while pending:
        at, guide, below = pending.pop()
        text, is_leaf = nodes.source[starts[at] : ends[at]], nodes.sizes[at] == 1
        yield _line(scores[at], labels[at], guide, text, screen, whole=is_leaf)
        if not is_leaf:
            *others, last = children(nodes.firsts, nodes.sizes, at)
            pending.append((last, below + "└ ", below + "  "))
            pending += [(part, below + "├ ", below + "│ ") for part in reversed(others)]


def _line(
    score: float, label: str, guide: str, text: str, screen: Screen, whole: bool = False
) -> str:
    verdict = f" {signed(score)} {label:<{_LABEL_WIDTH}} "
    room = max(screen.width - _VERDICT_WIDTH - len(guide), _LEAST_TEXT_WIDTH)
    text = one_line(text) if whole else shorten(text, room)
    if screen.colour:
        verdict = f"\x1b[{STYLES[label].terminal}m{verdict}\x1b[0m"
        guide = guide and f"\x1b[38;5;244m{guide}\x1b[0m"
    return f"{verdict} {guide}{text}".rstrip() + "\n"
