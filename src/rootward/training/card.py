"""What a model folder records of its making: a README, and its learning curves."""

import io
from collections.abc import Iterator

from matplotlib.figure import Figure

from rootward.store.folder import CARD, Part
from rootward.training.loop import best_epoch


def model_card(parts: dict[str, Part]) -> dict[str, bytes]:
    lines = [
        "# A Rootward model",
        "",
        "`manifest.json` holds each recipe, the checksums of its data and every epoch's figures.",
        *(line for task, part in parts.items() for line in _section(task, part)),
    ]
    return {CARD: "\n".join([*lines, ""]).encode()}


def learning_curves(history: list[dict[str, float]]) -> dict[str, bytes]:
    """The loss and the dev figures by epoch, unless a library solved the task in one go."""
    if "loss" not in history[0]:
        return {}
    figure, picture = Figure(figsize=(9, 3.4), layout="constrained"), io.BytesIO()
    loss, dev = figure.subplots(1, 2)
    for name in history[0]:
        points = range(1, len(history) + 1), [epoch[name] for epoch in history]
        (loss if name == "loss" else dev).plot(*points, ".-", label=name.replace("_", " "))
    for axes, meaning in (loss, "training loss"), (dev, "on the dev data, %"):
        axes.set(xlabel="epoch", ylabel=meaning)
        axes.xaxis.get_major_locator().set_params(integer=True, min_n_ticks=1)
    if dev.lines:
        dev.legend(fontsize="small", frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
    figure.savefig(picture, format="png", dpi=90, metadata={"Software": None})
    return {"curves.png": picture.getvalue()}


def _section(task: str, part: Part) -> Iterator[str]:
    data = part.recipe["data"]
    yield f"\n## {task.capitalize()}\n"
    yield f"Trained on `{data['train']}`."
    if not data.get("dev"):
        figures, heading = part.history[best_epoch(part.history)], "On held-out examples"
    else:
        epoch = best_epoch(part.history)
        yield f"Epoch {epoch + 1} of {len(part.history)} did best on `{data['dev']}`."
        figures, heading = part.history[epoch], "On the dev data, before export"
    if figures.keys() - {"loss"}:
        yield f"\n| {heading} | % |\n|---|---|"
    for name, value in figures.items():
        if name != "loss":
            yield f"| {name.replace('_', ' ')} | {value:.1f} |"
