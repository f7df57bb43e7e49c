"""Maps a function over pieces of work, lazily and in order: on this machine's cores, or on Ray."""

import gc
import logging
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from itertools import chain, islice
from typing import TypeVar

import pyarrow as pa

from rootward.analyzer.batching import read_ahead
from rootward.core.errors import InputError, RootwardError

S = TypeVar("S")
T = TypeVar("T")

_RAY_BLOCK = 10  # chunks in one task: Ray takes a tenth of a second to hand out the next
_RAY_WINDOW = 480  # chunks that the driver holds while Ray works on them


def map_on_cores(function: Callable[[S], T], chunks: Iterable[S], cores: int) -> Iterator[T]:
    """Processes, since Python's lock would hold threads to little more than one core's work."""
    chunks = iter(chunks)
    first = list(islice(chunks, 4))
    if cores == 1 or len(first) < 4:  # a small table is done before a process has started
        yield from map(function, chain(first, chunks))
        return
    pool = ProcessPoolExecutor(
        cores, multiprocessing.get_context("spawn"), _follow_parent, (gc.get_threshold(),)
    )
    try:
        started = (pool.submit(function, chunk) for chunk in chain(first, chunks))
        yield from (future.result() for future in read_ahead(started, 3 * cores))
    except BrokenExecutor:
        raise RootwardError("a worker process died, perhaps for lack of memory") from None
    except KeyboardInterrupt:  # a worker may be minutes from done
        for worker in multiprocessing.active_children():
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent(gc_threshold: tuple[int, ...]) -> None:
    """Leaves Ctrl-C to the parent, and ends this worker if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*gc_threshold)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def map_on_ray(
    function: Callable[[list[str]], pa.Table], chunks: Iterable[list[str]], address: str
) -> Iterator[pa.Table]:
    """Ray Data schedules blocks of chunks, and runs again those of a worker that dies."""
    import ray.data

    if address == "local":
        raise InputError("--ray joins a running cluster. Without it, all local cores are used")
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, ValueError) as error:
        raise InputError(f"no Ray cluster answers at {address}: {error}") from None
    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = False
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    context.execution_options.preserve_order = True

    def run(block: pa.Table) -> pa.Table:
        # One row a chunk, so that Ray neither cuts nor joins them.
        results = (function(texts) for texts in block["texts"].to_pylist())
        return pa.table({"results": [pickle.dumps(table) for table in results]})

    chunks = iter(chunks)
    try:
        cores = max(1, int(ray.cluster_resources().get("CPU", 1)))
        while window := list(islice(chunks, min(cores * 6 * _RAY_BLOCK, _RAY_WINDOW))):
            size = min(_RAY_BLOCK, -(-len(window) // cores))
            starts = range(0, len(window), size)
            blocks = [pa.table({"texts": window[start : start + size]}) for start in starts]
            done = ray.data.from_arrow(blocks).map_batches(
                run, batch_size=None, batch_format="pyarrow"
            )
            yield from (pickle.loads(row["results"]) for row in done.iter_rows())
    finally:
        ray.shutdown()
