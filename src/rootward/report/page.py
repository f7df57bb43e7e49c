"""Findings as HTML. The charts are plain elements, so the page needs no script."""

from collections import Counter
from collections.abc import Iterator, Mapping

from rootward.core.sentiment import LABELS, POLARITIES
from rootward.render.html import legend, page_head
from rootward.render.lettering import markup, shorten, signed
from rootward.render.palette import STYLES
from rootward.report.findings import SCORE_BINS, Findings, Tally, Theme

_THEMES, _WORDINGS = 10, 5
_SIDES = {False: ("Complaints", "negative"), True: ("Praise", "positive")}
_STYLE = """
h2 { font-size: 1.15rem; margin: 1.8em 0 .4em; overflow-wrap: anywhere }
small, .note { opacity: .75; font-size: .85rem }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(17em, 1fr)); gap: 0 2.5em }
.bar { display: flex; height: .9em; min-width: 3em }
.thin { height: .35em; margin: .15em 0 }
.histogram { display: flex; align-items: end; gap: 2px; height: 6em; border-bottom: 1px solid #888 }
.histogram div { flex: 1 }
.axis { display: flex; justify-content: space-between }
details { padding: .4em 0; border-top: 1px solid #8884; overflow-wrap: anywhere }
summary { cursor: pointer }
summary span { float: right }
blockquote { margin: .5em 0 .5em 1em; font-size: .9rem }
mark { color: #111; padding: 0 .15em; border-radius: .2em }
table { border-collapse: collapse; width: 100% }
td, th { padding: .15em .5em; text-align: right; font-variant-numeric: tabular-nums }
td:first-child, th:first-child { text-align: left; padding-left: 0; overflow-wrap: anywhere }
td:first-child { min-width: 6em }
td:last-child { width: 35%; padding-right: 0 }
@media (max-width: 30em) { table { font-size: .8rem } td, th { padding: .15em .25em } }
"""


def report_page(
    title: str, findings: Findings, breakdowns: Mapping[str, Mapping[str, Tally]]
) -> Iterator[str]:
    overall = findings.overall
    shares = ", ".join(
        f"<b>{_share(overall, side)} {side}</b>" for side in dict.fromkeys(POLARITIES)
    )
    yield page_head(title, _STYLE)
    yield f"<p>{overall.count:,} reviews: {shares}. The mean score is {signed(overall.mean)}."
    for status, count in findings.skipped.items():
        yield f" Left out as {status}: {count:,}."
    yield f'</p>{_stack(overall)}{legend()}<div class="sides">'
    for is_praise in _SIDES:
        yield from _side(findings, is_praise)
    yield "</div>"
    for heading, rows in breakdowns.items():
        yield from _table(heading, rows)
    yield from _histogram(findings.histogram)
    yield (
        '<p class="note">A model read these reviews, and it misreads some. '
        "Open a theme to check its examples.</p></html>\n"
    )


def _side(findings: Findings, is_praise: bool) -> Iterator[str]:
    heading, label = _SIDES[is_praise]
    themes, opposite = findings.topics[is_praise], findings.topics[not is_praise]
    ranked = sorted(themes, key=lambda topic: (-themes[topic].reviews, topic))[:_THEMES]
    most = max((t.reviews for side in (themes, opposite) for t in side.values()), default=1)
    yield f"<section><h2>{heading}</h2>"
    for rank, topic in enumerate(ranked):
        theme, others = themes[topic], opposite[topic].reviews if topic in opposite else 0
        yield (
            f"<details{' open' * (rank == 0)}><summary><b>{markup(shorten(topic, 40))}</b> <span>"
            f"{theme.reviews:,} <small>against {others:,} {_SIDES[not is_praise][1]}</small></span>"
            f'<div class="thin" style="width:{theme.reviews / most:.1%};'
            f'background:{STYLES[label].fill}"></div>'
            f"<small>{_wordings(theme.wordings, _WORDINGS)}</small></summary>"
        )
        yield from _examples(theme, STYLES[label].fill)
        yield "</details>"
    if general := findings.general[is_praise]:
        yield f'<p class="note">Naming no topic: {_wordings(general, 2 * _WORDINGS)}</p>'
    yield "</section>" if ranked or general else "<p>None found.</p></section>"


def _wordings(counts: Counter[str], most: int) -> str:
    commonest = counts.most_common(most)
    return " · ".join(
        f"{markup(shorten(words, 50))}&nbsp;({count:,})" for words, count in commonest
    )


def _examples(theme: Theme, fill: str) -> Iterator[str]:
    for _, before, remark, after, row in sorted(theme.examples, reverse=True):
        yield (
            f'<blockquote>{markup(before)}<mark style="background:{fill}">'
            f"{markup(shorten(remark, 300))}</mark>{markup(after)} "
            f"<small>review&nbsp;{row + 1:,}</small></blockquote>"
        )


def _table(heading: str, rows: Mapping[str, Tally]) -> Iterator[str]:
    yield f"<h2>{markup(heading)}</h2><table><tr><th><th>Reviews<th>Mean<th>Negative<th>"
    for name, tally in rows.items():
        yield f"<tr><td>{markup(shorten(name, 60))}<td>{tally.count:,}"
        if tally.count:
            yield f"<td>{signed(tally.mean)}<td>{_share(tally, 'negative')}<td>{_stack(tally)}"
        else:
            yield "<td><td><td>"
    yield "</table>"


def _histogram(counts: list[int]) -> Iterator[str]:
    yield '<h2>Scores</h2><div class="histogram">'
    for index, count in enumerate(counts):
        low, high = (2 * edge / SCORE_BINS - 1 for edge in (index, index + 1))
        fill = STYLES["negative" if low < 0 else "positive"].fill
        yield (
            f'<div style="height:{count / max(counts):.1%};background:{fill}" '
            f'title="{signed(low)} to {signed(high)}: {count:,} reviews"></div>'
        )
    yield '</div><div class="axis note"><span>−1</span><span>0</span><span>+1</span></div>'


def _stack(tally: Tally) -> str:
    parts = (
        f'<div style="flex:{count};background:{style.fill}" title="{label}: {count:,}"></div>'
        for label, style in STYLES.items()
        if (count := tally.labels[label])
    )
    return f'<div class="bar">{"".join(parts)}</div>'


def _share(tally: Tally, polarity: str) -> str:
    count = sum(tally.labels[label] for label in LABELS if label.endswith(polarity))
    return f"{count / tally.count:.0%}"
