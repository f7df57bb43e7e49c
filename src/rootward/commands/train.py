"""Train a model from a recipe. After an interruption, the same command resumes."""

import argparse
from pathlib import Path

from rootward.commands.arguments import add_device, positive
from rootward.core.extras import require_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("recipe", help="a built-in recipe, such as tai2015/sst-constituency, or a TOML file")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="a new model folder")
    add("--parser", type=Path, metavar="DIR", help="a trained parser, in place of the shipped one")
    add("--teacher", type=Path, metavar="DIR", help="a trained teacher, for a recipe that distils")
    add("--epochs", type=positive, metavar="N", help="in place of the recipe's")
    add("--seed", type=int, metavar="N", help="in place of the recipe's")
    add(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="any setting: model.width=50",
    )
    add("--threads", type=positive, default=1, metavar="N", help="default: 1")
    add_device(parser)


def run(options: argparse.Namespace) -> None:
    require_extra("train")
    from rootward.training.recipe import read_recipe
    from rootward.training.settings import BagRecipe, CRNNRecipe, TeacherRecipe

    recipe = read_recipe(options.recipe, *options.set, epochs=options.epochs, seed=options.seed)
    if (
        options.teacher
        or isinstance(recipe, TeacherRecipe)
        or getattr(recipe.model, "teacher", None)
    ):
        require_extra("distil")
    if isinstance(recipe, BagRecipe | CRNNRecipe):
        require_extra("classify")

    from rootward.training.run import train

    train(recipe, options.output, options.parser, options.teacher, options.threads, options.device)
    print(f"wrote {options.output}")
