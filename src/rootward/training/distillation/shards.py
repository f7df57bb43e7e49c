"""Runs a teacher over much text: in batches of like length, and never twice."""

import hashlib
from collections.abc import Callable, Iterator, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import msgspec
import numpy as np
import safetensors.numpy
import torch
from torch import Tensor
from tqdm import tqdm

from rootward.analyzer.batching import batches
from rootward.store.atomic import staged

T = TypeVar("T")
Arrays: TypeAlias = dict[str, Any]

_SHARD = 4_000  # texts in one file of answers
_BATCH_PIECES = 384


def by_shard(
    texts: Sequence[T], answer: Callable[[Sequence[T]], Arrays], folder: Path, question: str
) -> Iterator[tuple[Sequence[T], Arrays]]:
    """Runs of the texts, each with its answer, which is saved in `folder`."""
    for start in tqdm(range(0, len(texts), _SHARD), "labelling", leave=False, disable=None):
        shard = texts[start : start + _SHARD]
        name = hashlib.sha256(msgspec.json.encode([question, shard])).hexdigest()[:32]
        path = folder / f"{name}.safetensors"
        if not path.exists():
            with torch.no_grad(), staged(path) as draft:
                draft.write_bytes(safetensors.numpy.save(answer(shard)))
        yield shard, safetensors.numpy.load(path.read_bytes())


def like_lengths(
    texts: Sequence[T], pieces: Sequence[Sized], read: Callable[[list[T]], Sequence[Tensor]]
) -> list[Tensor]:
    """What `read` gives for each text, read in batches that need little padding."""
    order = sorted(range(len(texts)), key=lambda index: len(pieces[index]))
    waiting = (texts[index] for index in order)
    sizes = map(len, batches((pieces[index] for index in order), _BATCH_PIECES))
    with ThreadPoolExecutor(torch.get_num_threads()) as pool:
        results = list(chain(*pool.map(read, (list(islice(waiting, size)) for size in sizes))))
    return [results[place] for place in np.argsort(order)]
