"""Reads a column of dates, however they are spelled, and sorts them into periods."""

import datetime
import re
from collections.abc import Callable, Collection

import dateutil.parser

from rootward.core.errors import InputError

_TIME = re.compile(r"[T\s,]+\d{1,2}:\d\d.*?(?=\s+\d{4}$|$)")
_NUMERIC = re.compile(r"(\d{1,2})([/.-])\s?(\d{1,2})\2\s?\d{2,4}")
_NO_YEAR = datetime.datetime(1, 1, 1)


def day_part(cell: str) -> str:
    """A date without its time of day, so that each day need be parsed once."""
    cell = cell.strip()[:80]
    if cell.isdecimal() and len(cell) in (9, 10, 13):  # Unix time, in seconds or milliseconds
        return str(datetime.datetime.fromtimestamp(int(cell[:10]), datetime.UTC).date())
    return _TIME.sub("", cell, count=1)


def parse_days(spellings: set[str], order: str | None) -> dict[str, datetime.date]:
    """The day of each spelling that is one. `order` is "day-first" or "month-first", if known."""
    numeric = sorted(filter(None, map(_NUMERIC.fullmatch, spellings)), key=lambda match: match[0])
    day_first = order == "day-first" if order else _is_day_first(numeric)
    days = {}
    for spelling in spellings:
        flipped = day_first and bool(_NUMERIC.fullmatch(spelling))
        try:
            moment = dateutil.parser.parse(
                spelling, default=_NO_YEAR, dayfirst=flipped, ignoretz=True
            )
        except (ValueError, OverflowError):
            continue
        if moment.year > 1900:
            days[spelling] = moment.date()
    if not days:
        raise InputError(f"the date column holds no dates, but {max(spellings, default='')!r}")
    return days


def _is_day_first(dates: list[re.Match[str]]) -> bool:
    day_first = any(int(date[1]) > 12 for date in dates)
    month_first = any(int(date[3]) > 12 for date in dates)
    if day_first != month_first:
        return day_first
    doubtful = (date for date in dates if int(date[1]) != int(date[3]) and date[2] != ".")
    if example := next(doubtful, None):
        raise InputError(
            f"the date {example[0]} could have its day or its month first: "
            "give --date-order day-first or month-first"
        )
    return True  # as dates with dots always are


def period_of(days: Collection[datetime.date]) -> tuple[str, Callable[[datetime.date], str]]:
    """The period that makes a readable table of some days, and what names a day's period."""
    span = (max(days) - min(days)).days
    if span <= 31:
        return "day", datetime.date.isoformat
    if span <= 120:
        return "week", lambda day: str(day - datetime.timedelta(day.weekday()))
    if span <= 3 * 366:
        return "month", lambda day: f"{day:%Y-%m}"
    if span <= 8 * 366:
        return "quarter", lambda day: f"{day.year} Q{(day.month + 2) // 3}"
    return "year", lambda day: str(day.year)
