"""A sentiment model's torch modules on a GPU, in place of its exported graphs."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn

from rootward.core.arrays import Floats
from rootward.core.attachment import edge_places
from rootward.core.dependencies import Shape
from rootward.core.forest import Forest
from rootward.models.attachment import attach_in_step
from rootward.models.devices import find_device
from rootward.models.encoder import encode
from rootward.models.saved import read_parser, read_sentiment
from rootward.runtime.lexicon import Vectors
from rootward.runtime.networks import BATCH_TOKENS, Networks, Scorer, Sentences, dependency_parser
from rootward.store.folder import ModelFolder

_GPU_TOKENS = 100_000  # a level costs a GPU the same time, whether it has ten nodes or thousands


def torch_networks(folder: ModelFolder, name: str) -> Networks:
    """Each network takes its batch to the device, and its answer back, once."""
    device, reading = find_device(name), folder.part("sentiment").recipe["model"]["reading"]
    pulls, model = read_parser(folder).to(device), read_sentiment(folder).to(device)

    @torch.no_grad()
    def parser(vectors: Vectors, sentences: Sentences) -> Shape:
        lengths = list(map(len, sentences))
        given = vectors.distinct["parser"], vectors.places, edge_places(lengths)
        words, rows, places = (torch.as_tensor(array, device=device) for array in given)
        return Shape(attach_in_step(pulls(words[rows], places), lengths).numpy(force=True))

    @torch.no_grad()
    def walk(head: Callable[[Tensor], Tensor], vectors: Floats, forest: Forest) -> Floats:
        states = encode(model.cell, torch.as_tensor(vectors, device=device), forest)
        return head(states).numpy(force=True)

    return Networks(
        dependency_parser() if reading == "dependency" else parser,
        Scorer(reading, partial(walk, model.answer), partial(walk, nn.Identity())),
        BATCH_TOKENS if device.type == "cpu" else _GPU_TOKENS,
    )
