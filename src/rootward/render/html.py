"""Documents as a self-contained page, or as a notebook's output."""

from collections.abc import Iterable, Iterator, Sequence

from rootward.core.document import Document, Level, Sentence
from rootward.core.phrase import Rated
from rootward.render.lettering import markup, signed
from rootward.render.palette import STYLES
from rootward.render.svg import svg_pieces

_OPEN_TREES = 3  # a document with more sentences starts with its trees folded
_NOTEBOOK_SENTENCES = 100

_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ font: 16px/1.6 system-ui, sans-serif; max-width: 62em; margin: 2em auto; padding: 0 1em }}
h1 {{ font-size: 1.4rem; overflow-wrap: anywhere }}
{style}
</style>
<h1>{title}</h1>
"""
_STYLE = "article { border-top: 1px solid #8886; padding: .6em 0; overflow-wrap: anywhere }"


def page_head(title: str, style: str) -> str:
    """The start of a page that may run no script and load nothing."""
    return _HEAD.format(title=markup(title), style=style)


def html_page(documents: Iterable[Document], level: Level) -> Iterator[str]:
    yield page_head("Sentiment of every phrase", _STYLE) + legend()
    for document in documents:
        sentences = [] if level == "document" else document.sentences
        yield "<article>"
        yield from _view(document, sentences, trees=level == "phrase")
        yield "</article>\n"
    yield "</html>\n"


def notebook_view(rated: Rated, sentences: Sequence[Sentence]) -> str:
    """The first sentences, styled inline. The classes keep MathJax off prices such as $5."""
    view = "".join(_view(rated, sentences, trees=True, most=_NOTEBOOK_SENTENCES))
    return f'<div class="tex2jax_ignore mathjax_ignore">{view}</div>'


def _view(
    rated: Rated, sentences: Sequence[Sentence], trees: bool, most: int | None = None
) -> Iterator[str]:
    if len(sentences) != 1:
        summary = (
            f"<b>Document of {len(sentences)} sentences</b>" if sentences else markup(rated.text)
        )
        yield f"<p>{_verdict(rated)} {summary}</p>"
    shown = sentences[:most]
    for sentence in shown:
        line = f"{_verdict(sentence)} {markup(sentence.text)}"
        if trees:
            yield (
                f'<details{" open" * (len(sentences) <= _OPEN_TREES)} style="margin:.4em 0">'
                f'<summary style="cursor:pointer;display:list-item">{line}</summary>'
                '<div style="overflow-x:auto;margin-top:.4em">'
                f"{''.join(svg_pieces([sentence], legend=False))}</div></details>"
            )
        else:
            yield f"<p>{line}</p>"
    if len(shown) < len(sentences):
        yield f"<p>… and {len(sentences) - len(shown)} more sentences</p>"


def legend() -> str:
    chips = (_chip(label, f"{style.sign} {label}") for label, style in STYLES.items())
    return f"<p>{' '.join(chips)}</p>"


def _verdict(rated: Rated) -> str:
    return _chip(rated.label, f"{signed(rated.score)} {rated.label}")


def _chip(label: str, content: str) -> str:
    style = STYLES[label]
    return (
        f'<span style="background:{style.fill};color:{style.ink};padding:.1em .45em;'
        f'border-radius:.3em;white-space:nowrap">{content}</span>'
    )
