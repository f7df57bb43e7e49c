"""A sentiment network, from a recipe's settings to a model folder's files and back."""

import pkgutil

import msgspec
import safetensors.torch
from torch import Tensor

from rootward.core.errors import InputError, ModelError
from rootward.models.cells import CELLS, Cell
from rootward.models.heads import NodeClassifier
from rootward.store.folder import ModelFolder
from rootward.training.export.walk import export_walk
from rootward.training.recipe import CellSettings, SentimentSettings


def make_cell(settings: CellSettings, word_width: int) -> tuple[Cell, int]:
    """A built-in cell or "module:Class", and the width of a phrase that it has read."""
    name = settings.cell
    if ":" not in name and name not in CELLS:
        raise InputError(f"there is no cell {name!r}; choose from: {', '.join(CELLS)}")
    try:
        kind = CELLS.get(name) or pkgutil.resolve_name(name)
        cell = kind(word_width, settings.width, **settings.options)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise InputError(f"the cell {name!r} cannot be made: {error}") from None
    return cell, cell.hidden_width(word_width) * (2 if settings.reading == "both-ways" else 1)


def node_classifier(settings: SentimentSettings, word_width: int) -> NodeClassifier:
    return NodeClassifier(*make_cell(settings, word_width), settings.dropout)


def classifier_files(model: NodeClassifier, vectors: Tensor, int8: bool) -> dict[str, bytes]:
    return {
        "sentiment.onnx": export_walk(model, vectors, int8),
        "sentiment.safetensors": safetensors.torch.save(model.state_dict()),
    }


def read_classifier(folder: ModelFolder) -> tuple[NodeClassifier, SentimentSettings]:
    recipe = folder.part("sentiment").recipe
    settings = msgspec.convert(recipe["model"], SentimentSettings)
    if settings.cell not in CELLS:  # a folder may come from anyone, so it never names an import
        raise ModelError(f"{folder.path} has a cell of its own, {settings.cell!r}")
    model = node_classifier(settings, recipe["words"]["width"])
    model.load_state_dict(safetensors.torch.load(folder["sentiment.safetensors"]))
    return model.eval(), settings
