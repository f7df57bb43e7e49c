"""Runs a function over a table's chunks, with progress."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

from rootward.tables.table import Chunk, Table, texts

S = TypeVar("S")
T = TypeVar("T")


def paired(
    items: Iterable[S], mapper: Callable[[Iterator[S]], Iterable[T]]
) -> Iterator[tuple[S, T]]:
    """Each item with its result, from a mapper that reads ahead.

    Unlike `itertools.tee`, which frees in blocks of 57, this lets go of an item at once.
    """
    waiting: deque[S] = deque()

    def remembered() -> Iterator[S]:
        for item in items:
            waiting.append(item)
            yield item

    return ((waiting.popleft(), result) for result in mapper(remembered()))


def with_results(
    table: Table, text_column: int, mapper: Callable[[Iterator[list[str]]], Iterable[T]]
) -> Iterator[tuple[Chunk, T]]:
    """Each chunk with the mapper's result for its texts."""

    def on_texts(chunks: Iterator[Chunk]) -> Iterable[T]:
        return mapper(texts(chunk[text_column]) for chunk in chunks)

    return paired(with_progress(table), on_texts)


def with_progress(table: Table) -> Iterator[Chunk]:
    with tqdm(total=table.row_count, unit=" rows", unit_scale=True, delay=1, disable=None) as bar:
        for chunk in table.chunks():
            yield chunk
            bar.update(len(chunk[0]))
