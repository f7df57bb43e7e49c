"""From a table of reviews to the report's page."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count, repeat

from rootward.batch.job import Job
from rootward.batch.streams import with_results
from rootward.batch.workers import map_on_cores
from rootward.core.errors import InputError
from rootward.report.dates import day_part, parse_days, period_of
from rootward.report.findings import Findings, Tally
from rootward.report.page import report_page
from rootward.report.remarks import read_reviews
from rootward.tables.columns import find_column
from rootward.tables.table import Table, texts

_MOST_GROUPS = 30
_OTHERS, _BLANK, _NO_DATE = "(all others)", "(blank)", "(no date)"


def build_report(
    title: str,
    table: Table,
    text_column: int,
    job: Job,
    *,
    cores: int,
    by: str | None = None,
    date: str | None = None,
    date_order: str | None = None,
) -> Iterator[str]:
    """`by` and `date` name the columns to break the scores down by."""
    names: list[str] = table.schema.names
    group_column = None if by is None else find_column(names, by)
    date_column = None if date is None else find_column(names, date)
    if date_column is not None:  # first, so that unreadable dates cost no time
        spellings = {
            day_part(cell) for chunk in table.chunks() for cell in texts(chunk[date_column])
        }
        days = parse_days(spellings, date_order)

    findings, rows = Findings(list(job.targets)), count()
    read = partial(map_on_cores, partial(read_reviews, job), cores=cores)
    for chunk, readings in with_results(table, text_column, read):
        groups = repeat("") if group_column is None else map(str.strip, texts(chunk[group_column]))
        dates = repeat("") if date_column is None else map(day_part, texts(chunk[date_column]))
        for review in zip(readings, texts(chunk[text_column]), rows, groups, dates, strict=False):
            findings.add(*review)
    if not findings.overall.count:
        raise InputError(f"the column {names[text_column]!r} holds no text to report on")

    breakdowns: dict[str, Mapping[str, Tally]] = {}
    if job.targets:
        breakdowns["By target"] = findings.targets
    if group_column is not None:
        breakdowns[f"By {names[group_column]}"] = _largest(findings.groups)
    if date_column is not None:
        period, name_of = period_of(days.values())
        merged = _merged(findings.days, lambda day: name_of(days[day]) if day in days else _NO_DATE)
        breakdowns[f"By {period} of {names[date_column]}"] = dict(
            sorted(merged.items(), key=_order)
        )
    return report_page(title, findings, breakdowns)


def _largest(groups: Mapping[str, Tally]) -> dict[str, Tally]:
    """The largest groups, each under the commonest case of its name, and the rest as one."""
    spellings: dict[str, str] = {}
    for name in sorted(groups, key=lambda name: -groups[name].count):
        spellings.setdefault(name.casefold(), name or _BLANK)
    groups = _merged(groups, lambda name: spellings[name.casefold()])
    kept = set(sorted(groups, key=lambda name: -groups[name].count)[:_MOST_GROUPS])
    return dict(
        sorted(_merged(groups, lambda name: name if name in kept else _OTHERS).items(), key=_order)
    )


def _merged(tallies: Mapping[str, Tally], rename: Callable[[str], str]) -> dict[str, Tally]:
    merged: dict[str, Tally] = defaultdict(Tally)
    for name, tally in tallies.items():
        merged[rename(name)].merge(tally)
    return merged


def _order(row: tuple[str, Tally]) -> tuple[bool, int, str]:
    """Whole numbers by size, other names by alphabet, and the leftovers last."""
    name = row[0]
    return name in (_OTHERS, _BLANK, _NO_DATE), len(name) * name.isdecimal(), name.casefold()
