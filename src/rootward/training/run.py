"""Trains a recipe and writes its model folder."""

import hashlib
from pathlib import Path

import msgspec
import safetensors.torch
import torch

from rootward.core.errors import InputError
from rootward.runtime.lexicon import Lexicon
from rootward.store.folder import SHIPPED, ModelFolder, Part, write_model
from rootward.training.card import model_card
from rootward.training.export.lexicons import make_lexicon, with_parser
from rootward.training.loop import fit
from rootward.training.recipe import ParserRecipe, Recipe
from rootward.training.tasks.base import Task
from rootward.training.tasks.parser import ParserTask
from rootward.training.tasks.sentiment import SentimentTask


def train(recipe: Recipe, output: Path, parser: Path | None = None, threads: int = 1) -> None:
    """Writes a new model folder at `output`. Calling again after an interruption resumes.

    A sentiment model takes a copy of the parser in the folder `parser`, or else the shipped one.
    """
    if output.exists() and not (output.is_dir() and not any(output.iterdir())):
        raise InputError(f"{output} already exists: choose a new or empty folder")
    if isinstance(recipe, ParserRecipe) and parser:
        raise InputError("a parser recipe takes no other parser")
    donor = None if isinstance(recipe, ParserRecipe) else ModelFolder(parser or SHIPPED)
    parts = {"parser": donor.part("parser")} if donor else {}

    torch.set_num_threads(threads)
    torch.manual_seed(recipe.training.seed)
    task = ParserTask(recipe) if isinstance(recipe, ParserRecipe) else SentimentTask(recipe)
    part = _describe(recipe, task)
    checkpoint = Path(f"{output.resolve()}.checkpoint")
    part.history = fit(task, recipe.training, checkpoint, run=msgspec.json.encode(part).decode())

    name = part.recipe["task"]
    parts[name] = part
    with torch.no_grad():
        files = {f"{name}.onnx": task.export().SerializeToString()}
    files[f"{name}.safetensors"] = safetensors.torch.save(task.model.state_dict())
    lexicon = make_lexicon(
        task.words.words, {name: task.words.table().numpy()}, recipe.words.pieces
    )
    if donor:
        files |= {file: donor[file] for file in ("parser.onnx", "parser.safetensors")}
        lexicon = with_parser(lexicon, Lexicon.read(donor), recipe.words.pieces)
    write_model(output, parts, files | lexicon.files(), model_card(parts))
    checkpoint.unlink()


def _describe(recipe: Recipe, task: Task) -> Part:
    settings = msgspec.to_builtins(recipe)
    for role, source in settings["data"].items():
        if Path(source).is_absolute():  # a shared model should not tell of its maker's folders
            settings["data"][role] = Path(source).name
    sums = {}
    for role, path in task.sources.items():
        with path.open("rb") as file:
            sums[role] = hashlib.file_digest(file, "sha256").hexdigest()
    return Part(settings, sums, history=[])
