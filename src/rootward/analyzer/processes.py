"""Shares a long job with other processes, since Python's lock holds threads to about 1.3 cores."""

import multiprocessing
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from functools import cache
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

MOST_HELPERS = 15  # each takes 100 MB
_IDLE_SECONDS = 10


def may_have_helpers() -> bool:
    """Not in a process that is itself a worker, nor in a program that is no Python."""
    return multiprocessing.parent_process() is None and not hasattr(sys, "frozen")


def with_helpers(
    here: Callable[[T], R], there: Callable[[T], R], items: Iterable[T], helpers: int
) -> list[R]:
    """`there` of each item that a helper is ready for, and `here` of the rest, in order.

    This process works while the helpers start, and does again what one of them fails at.
    """
    results: dict[int, R] = {}
    lent: deque[tuple[int, T, Future[R]]] = deque()

    def take_back() -> None:
        index, item, future = lent.popleft()
        results[index] = here(item) if future.exception() else future.result()

    for index, item in enumerate(items):
        while lent and lent[0][2].done():
            take_back()
        try:
            if len(lent) < 2 * helpers:
                lent.append((index, item, _pool(helpers, os.getpid()).submit(there, item)))
                continue
        except Exception:  # the system allows no helper, or one was killed
            _pool.cache_clear()
            helpers = 0
        results[index] = here(item)
    while lent:
        take_back()
    return [results[index] for index in range(len(results))]


@cache
def _pool(helpers: int, owner: int) -> Executor:
    """Unlike the standard one, loky's does not run the user's script again, and ends when idle."""
    import loky

    pool: Executor = loky.ProcessPoolExecutor(helpers, timeout=_IDLE_SECONDS)
    return pool
