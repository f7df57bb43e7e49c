"""Tasks: what the training loop needs to know about each kind of model."""

from pathlib import Path
from typing import Any

import torch

from rootward.store.folder import SHIPPED
from rootward.training import settings as recipes
from rootward.training.classification.corpus import Corpus
from rootward.training.tasks.base import Task


def start_task(
    recipe: recipes.Recipe, parser: Path = SHIPPED, teacher: Path | None = None
) -> Task[Any]:
    """A recipe's task, seeded and untrained. Each is imported here, as some need an extra."""
    torch.manual_seed(recipe.training.seed)
    torch.set_flush_denormal(True)  # weights that decay toward zero would slow the arithmetic
    match recipe:
        case recipes.TeacherRecipe():
            from rootward.training.tasks.teacher import TeacherTask

            return TeacherTask(recipe)
        case recipes.ParserRecipe():
            from rootward.training.tasks.parser import ParserTask

            return ParserTask(recipe, teacher)
        case recipes.SentimentRecipe():
            from rootward.training.tasks.sentiment import SentimentTask

            return SentimentTask(recipe, parser, teacher)
        case recipes.RelatednessRecipe() if recipe.model.teacher:
            from rootward.training.relatedness.distilled import DistilledTask

            return DistilledTask(recipe)
        case recipes.RelatednessRecipe() if recipe.model.adapts:
            from rootward.training.relatedness.adapted import AdaptedTask

            return AdaptedTask(recipe)
        case recipes.RelatednessRecipe():
            from rootward.training.tasks.relatedness import RelatednessTask

            return RelatednessTask(recipe)
        case recipes.BagRecipe():
            from rootward.training.tasks.bag import BagTask

            return BagTask(recipe.model, Corpus.read(recipe.data))
        case recipes.CRNNRecipe():
            from rootward.training.tasks.crnn import CRNNTask

            return CRNNTask(recipe, Corpus.read(recipe.data))
