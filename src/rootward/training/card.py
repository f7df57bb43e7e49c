"""The README inside a model folder."""

from collections.abc import Iterator

from rootward.store.folder import Part
from rootward.training.loop import best_epoch


def model_card(parts: dict[str, Part]) -> str:
    lines = [
        "# A Rootward model",
        "",
        "`manifest.json` holds each recipe, the checksums of its data and every epoch's figures.",
        *(line for task, part in parts.items() for line in _section(task, part)),
    ]
    return "\n".join(lines) + "\n"


def _section(task: str, part: Part) -> Iterator[str]:
    epoch, data = best_epoch(part.history), part.recipe["data"]
    yield f"\n## {task.capitalize()}\n"
    yield f"Trained on `{data['train']}`, from the word vectors `{data['vectors']}`."
    yield f"Epoch {epoch + 1} of {len(part.history)} did best on `{data['dev']}`:\n"
    yield "| On the gold trees, before export | % |\n|---|---|"
    for name, value in part.history[epoch].items():
        if name != "loss":
            yield f"| {name.replace('_', ' ')} | {value:.1f} |"
