"""Sentences' trees as one SVG picture."""

from collections.abc import Iterable, Iterator
from functools import partial
from tempfile import SpooledTemporaryFile

from rootward.core.document import Sentence
from rootward.render.layout import FONT_SIZE, MARGIN, RADIUS, Layout, Point, lay_out
from rootward.render.lettering import markup, shorten, signed
from rootward.render.palette import STYLES

_LEGEND_STEP, _LEGEND_HEIGHT = 132, 40
_HELD_BYTES, _PIECE = 20_000_000, 100_000


def svg_pieces(sentences: Iterable[Sentence], legend: bool = True) -> Iterator[str]:
    """The trees, one below another. Pointing at a node shows its phrase and score.

    The picture's size comes first, so a large one waits in a temporary file.
    """
    with SpooledTemporaryFile(_HELD_BYTES, "w+", encoding="utf-8", newline="") as trees:
        width, height = 0.0, 0.0
        if legend:
            trees.writelines(_legend())
            width, height = 2 * MARGIN + len(STYLES) * _LEGEND_STEP, _LEGEND_HEIGHT
        for sentence in sentences:
            layout = lay_out(sentence.words, sentence.nodes.firsts, sentence.nodes.sizes)
            drawn = "".join(_tree(sentence, layout))
            trees.write(f'<g transform="translate(0 {height:.0f})">{drawn}</g>')
            width, height = max(width, layout.width), height + layout.height
        yield (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
            f'viewBox="0 0 {width:.0f} {height:.0f}" role="img" aria-label="Sentiment tree" '
            f'font-family="Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="{FONT_SIZE}" '
            'fill="#111"><rect width="100%" height="100%" rx="6" fill="#fff"/>'
        )
        trees.seek(0)
        yield from iter(partial(trees.read, _PIECE), "")
        yield "</svg>\n"


def _tree(sentence: Sentence, layout: Layout) -> Iterator[str]:
    yield f'<path d="{layout.edges}" fill="none" stroke="#888"/>'
    texts, (scores, labels, _) = sentence.nodes.spans()[2], sentence.nodes.verdicts()
    for text, score, label, centre in zip(texts, scores, labels, layout.nodes, strict=True):
        tip = f"{signed(score)} {label}: {markup(shorten(text, 200))}"
        yield f"<g><title>{tip}</title>{_disc(label, centre)}</g>"
    anchor = "middle" if layout.upright else "start"
    for word, (x, y) in layout.words:
        yield f'<text x="{x}" y="{y}" text-anchor="{anchor}">{markup(word)}</text>'


def _legend() -> Iterator[str]:
    for index, label in enumerate(STYLES):
        x, y = MARGIN + RADIUS + index * _LEGEND_STEP, MARGIN + RADIUS
        yield _disc(label, Point(x, y))
        yield f'<text x="{x + RADIUS + 5}" y="{y + 4}" font-size="12">{label}</text>'


def _disc(label: str, centre: Point) -> str:
    style, (x, y) = STYLES[label], centre
    return (
        f'<circle cx="{x}" cy="{y}" r="{RADIUS}" fill="{style.fill}" '
        f'stroke="#666"/><text x="{x}" y="{y + 4}" text-anchor="middle" '
        f'font-size="13" fill="{style.ink}">{style.sign}</text>'
    )
