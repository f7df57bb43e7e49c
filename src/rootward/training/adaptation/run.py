"""Adapts a model to a file of labels, and writes the new model's folder."""

from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import NamedTuple

import msgspec
import torch

from rootward.core.errors import InputError
from rootward.store.folder import SHIPPED, ModelFolder, Part, checksums, require_vacant, write_model
from rootward.training.adaptation.examples import Example, examples
from rootward.training.adaptation.files import LabelHints, read_labelled
from rootward.training.adaptation.start import Start
from rootward.training.adaptation.task import AdaptationTask
from rootward.training.card import model_card
from rootward.training.loop import fit
from rootward.training.settings import Training

_HELD_OUT_SHARE, _MOST_HELD_OUT = 5, 2_000  # one example in five
_EPOCHS, _BATCH_SIZE, _LEARNING_RATE = 3, 32, 0.0002
_LEAST_STEPS = 200  # so that a few corrections take hold
_ENOUGH_TOKENS = 600_000  # a large file needs fewer epochs


class Outcome(NamedTuple):
    """The counts of examples, and the accuracy on those held out."""

    examples: int
    held_out: int
    before: dict[str, float]
    after: dict[str, float]


def adapt(
    source: Path,
    output: Path,
    hints: LabelHints,
    model: Path | None = None,
    epochs: int | None = None,
    threads: int = 1,
) -> Outcome:
    """One fit, without the held-out examples, gives the figures. The saved one learns from all."""
    require_vacant(output)
    torch.set_num_threads(threads)
    folder = ModelFolder(model or SHIPPED)
    labelled, start = read_labelled(source, hints), Start(folder)
    if not (data := list(examples(labelled, start.parse))):
        raise InputError(f"{source} holds no text with a label")

    share = max(_HELD_OUT_SHARE, len(data) // _MOST_HELD_OUT)
    held_out = [example for example in data if example.lot % share == 0]
    rest = [example for example in data if example.lot % share]
    outcome = Outcome(len(data), 0, {}, {})
    if held_out and rest:
        trial = AdaptationTask(start, rest, held_out)
        before = trial.accuracies(held_out)
        fit(trial, _schedule(rest, epochs))
        outcome = Outcome(len(data), len(held_out), before, trial.accuracies(held_out))

    task, training = AdaptationTask(start, data), _schedule(data, epochs)
    fit(task, training)
    recipe = {"data": {"train": source.name}, "training": msgspec.to_builtins(training)}
    figures = {f"{name}_before": value for name, value in outcome.before.items()}
    figures |= {f"{name}_after": value for name, value in outcome.after.items()}
    earlier = sum(name.startswith("adaptation") for name in folder.manifest.parts)
    part = Part(recipe, checksums({"train": source}), [figures])
    parts = folder.manifest.parts | {f"adaptation {earlier + 1}": part}
    files = {name: folder[name] for name in folder.manifest.files} | task.files()
    write_model(output, parts, files, model_card(parts))
    return outcome


def _schedule(data: Sequence[Example], epochs: int | None) -> Training:
    fewest = ceil(_LEAST_STEPS / ceil(len(data) / _BATCH_SIZE))
    enough = ceil(_ENOUGH_TOKENS / sum(map(len, data)))
    epochs = epochs or min(max(_EPOCHS, fewest), enough)
    return Training(epochs, batch_size=_BATCH_SIZE, learning_rate=_LEARNING_RATE, weight_decay=0.0)
