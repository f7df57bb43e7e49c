"""Trains a recipe and writes its model folder."""

from pathlib import Path

import msgspec
import torch

from rootward.core.errors import InputError
from rootward.models.devices import find_device
from rootward.store.folder import SHIPPED, ModelFolder, Part, checksums, require_vacant, write_model
from rootward.training.card import learning_curves, model_card
from rootward.training.loop import fit
from rootward.training.recipe import with_sources
from rootward.training.settings import Data, Recipe, SentimentRecipe
from rootward.training.tasks import start_task


def train(
    recipe: Recipe,
    output: Path,
    parser: Path | None = None,
    teacher: Path | None = None,
    threads: int = 1,
    device: str = "cpu",
) -> None:
    """Writes a new model folder at `output`. Calling again after an interruption resumes.

    A sentiment model takes a copy of the parser in the folder `parser`, or else the shipped one.
    """
    require_vacant(output)
    find_device(device)  # before the data is read
    if parser and not isinstance(recipe, SentimentRecipe):
        raise InputError("only a sentiment recipe takes a parser")
    if bool(teacher) != (isinstance(recipe.data, Data) and recipe.data.needs_teacher):
        raise InputError(
            "a recipe with text to label needs --teacher DIR, and no other takes it. "
            "To make one, run: rootward train english/teacher -o DIR"
        )
    torch.set_num_threads(threads)
    parts = {"teacher": ModelFolder(teacher).part("teacher")} if teacher else {}
    if isinstance(recipe, SentimentRecipe):
        parts["parser"] = ModelFolder(parser or SHIPPED).part("parser")
    task = start_task(recipe, parser or SHIPPED, teacher)

    # A shared model should not tell of its maker's folders.
    settings = msgspec.to_builtins(with_sources(recipe, lambda source: Path(source).name))
    parts[settings["task"]] = part = Part(settings, checksums(task.sources), history=[])
    checkpoint = Path(f"{output.resolve()}.checkpoint")
    identity = msgspec.json.encode(parts).decode()
    part.history = fit(task, recipe.training, checkpoint, identity, device)
    write_model(output, parts, task.files(), model_card(parts) | learning_curves(part.history))
    checkpoint.unlink(missing_ok=True)
