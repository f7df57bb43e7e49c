"""Cuts a stream of texts into batches of bounded size, and keeps a few under way."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from rootward.core.errors import InputError, TextTooLongError

MAX_CHARACTERS = 1_000_000

T = TypeVar("T")
R = TypeVar("R")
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


def thread_count(threads: int | None) -> int:
    """All cores, unless told."""
    if threads is not None and threads < 1:
        raise InputError(f"threads must be 1 or more, not {threads}")
    return threads or core_count()


def on_threads(work: Callable[[T], R], items: Iterable[T], threads: int) -> Iterator[R]:
    """Like `map`, with a few items under way. The first is the caller's: one needs no thread."""
    if threads == 1:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(threads) as pool:
        results = (
            pool.submit(work, item).result if index else partial(work, item)
            for index, item in enumerate(items)
        )
        yield from (result() for result in read_ahead(results, 2 * threads))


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
