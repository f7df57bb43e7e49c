"""A model folder's networks, as torch modules again."""

from typing import TypeVar

import safetensors.torch
from torch import nn

from rootward.core.errors import ModelError
from rootward.models.cells import CELLS, make_cell
from rootward.models.heads import NodeClassifier
from rootward.models.parser import ParserModel
from rootward.store.folder import ModelFolder

Module = TypeVar("Module", bound=nn.Module)


def read_parser(folder: ModelFolder) -> ParserModel:
    recipe = folder.part("parser").recipe
    model = ParserModel(recipe["words"]["width"], recipe["model"]["dilations"])
    return with_weights(model, folder, "parser")


def read_sentiment(folder: ModelFolder) -> NodeClassifier:
    recipe = folder.part("sentiment").recipe
    settings = recipe["model"]
    if settings["cell"] not in CELLS:  # a folder may come from anyone, so it never names an import
        raise ModelError(f"{folder.path} has a cell of its own, {settings['cell']!r}")
    model = NodeClassifier(*make_cell(recipe["words"]["width"], **settings), settings["dropout"])
    return with_weights(model, folder, "sentiment")


def with_weights(model: Module, folder: ModelFolder, name: str) -> Module:
    model.load_state_dict(safetensors.torch.load(folder[f"{name}.safetensors"]))
    return model.eval()


def weight_file(model: nn.Module, name: str) -> dict[str, bytes]:
    return {f"{name}.safetensors": safetensors.torch.save(model.state_dict())}
