"""Trains the runs of a paper, one on each core, and keeps what each one answered."""

import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import msgspec
import safetensors
import safetensors.numpy
import torch

from rootward.batch.workers import map_on_cores
from rootward.core.errors import DivergedError, MissingExtraError
from rootward.store.atomic import staged
from rootward.training.loop import fit
from rootward.training.recipe import read_recipe
from rootward.training.settings import Recipe
from rootward.training.tasks import start_task

Arrays: TypeAlias = dict[str, Any]
Examine: TypeAlias = Callable[[Any], Arrays]  # what a paper wants to know of a trained task

_QUICK_EXAMPLES = 100


@dataclass(frozen=True)
class Run:
    """A built-in recipe, with the changes that ``rootward train --set`` would make."""

    recipe: str
    changes: tuple[str, ...] = ()
    seed: int = 1

    @property
    def name(self) -> str:
        name = "_".join([self.recipe.partition("/")[2], *self.changes, f"seed{self.seed}"])
        return re.sub(r"[^\w.=-]", "", name)


class Result(NamedTuple):
    """Both are empty if training diverged."""

    arrays: Arrays
    history: list[dict[str, float]]


def perform(
    runs: Sequence[Run], examine: Examine, folder: Path, cores: int, quick: bool, device: str
) -> dict[Run, Result]:
    """Runs that are in `folder` are not done again. One that lacks an extra is left out."""
    one = partial(_saved_or_trained, examine=examine, folder=folder, quick=quick, device=device)
    results = map_on_cores(one, runs, cores)
    return {run: result for run, result in zip(runs, results, strict=True) if result}


def _saved_or_trained(
    run: Run, examine: Examine, folder: Path, quick: bool, device: str
) -> Result | None:
    recipe = read_recipe(run.recipe, *run.changes, seed=run.seed, epochs=1 if quick else None)
    path = folder / f"{run.name}.safetensors"
    if saved := _read(path, recipe):
        return saved
    print(f"training {run.name}", file=sys.stderr)
    torch.set_num_threads(1)
    try:
        task = start_task(recipe)
    except MissingExtraError as error:
        print(f"left out {run.name}: {error}", file=sys.stderr)
        return None
    if quick:
        task.examples = task.examples[:: len(task.examples) // _QUICK_EXAMPLES + 1]
    settings, checkpoint = msgspec.json.encode(recipe).decode(), path.with_suffix(".checkpoint")
    try:
        history = fit(task, recipe.training, checkpoint, settings, device)
    except DivergedError:
        history = []
    notes = {"recipe": settings, "history": msgspec.json.encode(history).decode()}
    with torch.no_grad(), staged(path) as draft:
        draft.write_bytes(safetensors.numpy.save(examine(task) if history else {}, notes))
    checkpoint.unlink(missing_ok=True)
    return _read(path, recipe)


def _read(path: Path, recipe: Recipe) -> Result | None:
    """A finished run of that very recipe."""
    if not path.exists():
        return None
    with safetensors.safe_open(path, "numpy") as file:
        notes = file.metadata()
    if msgspec.json.decode(notes["recipe"], type=Recipe) != recipe:
        return None
    return Result(safetensors.numpy.load_file(path), msgspec.json.decode(notes["history"]))
