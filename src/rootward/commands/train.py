"""Train a model from a recipe. After an interruption, the same command resumes."""

import argparse
from pathlib import Path

from rootward.commands.arguments import positive, require_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("recipe", help="a built-in recipe, such as sst/sentiment, or a TOML file")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="a new model folder")
    add("--parser", type=Path, metavar="DIR", help="a trained parser, in place of the shipped one")
    add("--teacher", type=Path, metavar="DIR", help="a trained teacher, for a recipe that distils")
    add("--epochs", type=positive, metavar="N", help="in place of the recipe's")
    add("--seed", type=int, metavar="N", help="in place of the recipe's")
    add("--threads", type=positive, default=1, metavar="N", help="default: 1")


def run(options: argparse.Namespace) -> None:
    require_extra("train", "torch", "onnx", "onnxscript")
    from rootward.training.recipe import TeacherRecipe, read_recipe

    recipe = read_recipe(options.recipe, epochs=options.epochs, seed=options.seed)
    if options.teacher or isinstance(recipe, TeacherRecipe):
        require_extra("distil", "sklearn", "transformers")

    from rootward.training.run import train

    train(recipe, options.output, options.parser, options.teacher, options.threads)
    print(f"wrote {options.output}")
