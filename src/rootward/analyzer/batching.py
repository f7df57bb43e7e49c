"""Cuts a stream of texts into batches of bounded size, and keeps a few under way."""

import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

from rootward.core.errors import InputError, TextTooLongError

MAX_CHARACTERS = 1_000_000

T = TypeVar("T")
S = TypeVar("S", bound=Sized)


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def checked(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"a text must be a str, not {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise TextTooLongError(
            f"a text may have at most {MAX_CHARACTERS:,} characters: cut it into parts"
        )
    return text


def batches(items: Iterable[S], budget: int, overhead: int = 0) -> Iterator[list[S]]:
    """Runs of items, each ended once its items' lengths reach the budget.

    If the items end in an error, those before it still come out first.
    """
    batch: list[S] = []
    cost = 0
    try:
        for item in items:
            batch.append(item)
            cost += len(item) + overhead
            if cost >= budget:
                yield batch
                batch, cost = [], 0
    except Exception:
        yield from [batch] if batch else []
        raise
    yield from [batch] if batch else []


def read_ahead(items: Iterable[T], count: int) -> Iterator[T]:
    """The same items and the same error, if any, but drawn `count` items early."""
    drawn: deque[T] = deque()
    try:
        for item in items:
            drawn.append(item)
            if len(drawn) > count:
                yield drawn.popleft()
    except Exception:
        yield from drawn
        raise
    yield from drawn
