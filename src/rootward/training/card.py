"""What a model folder records of its making: checksums of its data, and a README."""

import hashlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from rootward.store.folder import Part
from rootward.training.loop import best_epoch


def checksums(sources: Mapping[str, Path]) -> dict[str, str]:
    sums = {}
    for role, path in sources.items():
        with path.open("rb") as file:
            sums[role] = hashlib.file_digest(file, "sha256").hexdigest()
    return sums


def model_card(parts: dict[str, Part]) -> str:
    lines = [
        "# A Rootward model",
        "",
        "`manifest.json` holds each recipe, the checksums of its data and every epoch's figures.",
        *(line for task, part in parts.items() for line in _section(task, part)),
    ]
    return "\n".join(lines) + "\n"


def _section(task: str, part: Part) -> Iterator[str]:
    data = part.recipe["data"]
    yield f"\n## {task.capitalize()}\n"
    yield f"Trained on `{data['train']}`."
    if "dev" not in data:
        figures, heading = part.history[-1], "On held-out examples"
    else:
        epoch = best_epoch(part.history)
        yield f"Epoch {epoch + 1} of {len(part.history)} did best on `{data['dev']}`."
        figures, heading = part.history[epoch], "On the gold trees, before export"
    if figures:
        yield f"\n| {heading} | % |\n|---|---|"
    for name, value in figures.items():
        if name != "loss":
            yield f"| {name.replace('_', ' ')} | {value:.1f} |"
