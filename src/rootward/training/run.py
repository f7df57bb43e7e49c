"""Trains a recipe and writes its model folder."""

from pathlib import Path
from typing import Any

import msgspec
import torch

from rootward.core.errors import InputError
from rootward.runtime.lexicon import Lexicon
from rootward.store.folder import SHIPPED, ModelFolder, Part, require_vacant, write_model
from rootward.training.card import checksums, model_card
from rootward.training.export.lexicons import make_lexicon, with_parser
from rootward.training.loop import fit
from rootward.training.recipe import (
    ParserRecipe,
    Recipe,
    SentimentRecipe,
    TeacherRecipe,
    with_sources,
)
from rootward.training.tasks.base import Task
from rootward.training.tasks.parser import ParserTask
from rootward.training.tasks.sentiment import SentimentTask


def train(
    recipe: Recipe,
    output: Path,
    parser: Path | None = None,
    teacher: Path | None = None,
    threads: int = 1,
) -> None:
    """Writes a new model folder at `output`. Calling again after an interruption resumes.

    A sentiment model takes a copy of the parser in the folder `parser`, or else the shipped one.
    """
    require_vacant(output)
    if parser and not isinstance(recipe, SentimentRecipe):
        raise InputError("only a sentiment recipe takes a parser")
    distils = not isinstance(recipe, TeacherRecipe) and recipe.data.needs_teacher
    if bool(teacher) != distils:
        raise InputError(
            "a recipe with text to label needs --teacher DIR, and no other takes it. "
            "To make one, run: rootward train english/teacher -o DIR"
        )
    torch.set_num_threads(threads)
    torch.manual_seed(recipe.training.seed)
    checkpoint = Path(f"{output.resolve()}.checkpoint")
    parts = {"teacher": ModelFolder(teacher).part("teacher")} if teacher else {}

    def learn(task: Task[Any]) -> None:
        # A shared model should not tell of its maker's folders.
        settings = msgspec.to_builtins(with_sources(recipe, lambda source: Path(source).name))
        parts[settings["task"]] = part = Part(settings, checksums(task.sources), history=[])
        part.history = fit(task, recipe.training, checkpoint, msgspec.json.encode(parts).decode())

    match recipe:
        case TeacherRecipe():
            from rootward.training.tasks.teacher import TeacherTask

            learn(teaching := TeacherTask(recipe))
            files = teaching.files()
        case ParserRecipe():
            learn(parsing := ParserTask(recipe, teacher))
            lexicon = make_lexicon(parsing.words, "parser", recipe.words.pieces)
            files = parsing.files() | lexicon.files()
        case SentimentRecipe():
            donor = ModelFolder(parser or SHIPPED)
            parts["parser"] = donor.part("parser")
            learn(rating := SentimentTask(recipe, donor, teacher))
            if recipe.model.calibrate:
                rating.calibrate()
            lexicon = make_lexicon(rating.words, "sentiment", recipe.words.pieces)
            files = rating.files() | {f: donor[f] for f in ("parser.onnx", "parser.safetensors")}
            files |= with_parser(lexicon, Lexicon.read(donor), recipe.words.pieces).files()
    write_model(output, parts, files, model_card(parts))
    checkpoint.unlink()
