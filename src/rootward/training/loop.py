"""The one training loop: seeded, resumable, and keeping the epoch that does best on dev."""

import copy
import math
import sys
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from tqdm import tqdm

from rootward.core.errors import DivergedError, InputError
from rootward.models.devices import find_device
from rootward.store.atomic import staged
from rootward.training.optimizers import Optimizer
from rootward.training.settings import Training
from rootward.training.tasks.base import Task


def fit(
    task: Task[Any],
    settings: Training,
    checkpoint: Path | None = None,
    run: str = "",
    device: str = "cpu",
) -> list[dict[str, float]]:
    """Trains a task, leaves it with its best epoch's weights, and returns each epoch's figures.

    Every epoch is saved to `checkpoint` under the identity `run`. Starting that run again goes on
    from there, and ends with the weights of an unbroken run. The task ends on the CPU.
    """
    if not list(task.parameters()):  # a library solves it
        return [task.measure()]
    optimizer = Optimizer(task.to(find_device(device)), settings)
    history: list[dict[str, float]] = []
    best: dict[str, Any] = {}
    if checkpoint and checkpoint.exists():
        saved = _read_checkpoint(checkpoint, run, task.device)
        task.load_state_dict(saved["weights"])
        optimizer.load_state_dict(saved["optimizer"])
        history, best = saved["history"], saved["best"]
        print(f"resuming after epoch {len(history)}", file=sys.stderr)

    for epoch in range(len(history), settings.epochs):
        if history and 0 < settings.patience < epoch - best_epoch(history):
            break
        loss = _train_epoch(task, optimizer, settings, epoch)
        with optimizer.average.in_use(), torch.no_grad(), task.precision():
            figures = task.eval().measure()
            history.append({"loss": loss, **figures})
            if best_epoch(history) == epoch:
                best = copy.deepcopy(task.state_dict())
        if checkpoint:
            with staged(checkpoint) as draft:
                state = {"weights": task.state_dict(), "optimizer": optimizer.state_dict()}
                torch.save({"run": run, "history": history, "best": best, **state}, draft)
        if shown := "  ".join(f"{name} {value:.1f}" for name, value in figures.items()):
            print(f"epoch {epoch + 1}/{settings.epochs}  loss {loss:.3f}  {shown}", file=sys.stderr)

    task.cpu().eval().load_state_dict(best)
    return history


def best_epoch(history: list[dict[str, float]]) -> int:
    """The first epoch with the highest mean of its dev figures; with no figures, the last."""
    if not history[-1].keys() - {"loss"}:
        return len(history) - 1
    means = [fmean(value for name, value in epoch.items() if name != "loss") for epoch in history]
    return means.index(max(means))


def _train_epoch(task: Task[Any], optimizer: Optimizer, settings: Training, epoch: int) -> float:
    torch.manual_seed(hash((settings.seed, epoch)))  # so that a resumed run draws the same numbers
    batches = task.batches(settings.batch_size, settings.pool)
    losses = []
    task.train()
    optimizer.start_epoch()
    bar = tqdm(batches, f"epoch {epoch + 1}", leave=False, unit="batch", disable=None)
    for step, batch in enumerate(bar, epoch * len(batches)):
        with task.precision():
            loss = task.loss(batch)
        losses.append(loss.item())
        if not math.isfinite(losses[-1]):
            raise DivergedError(f"training diverged in epoch {epoch + 1}: lower the learning rate")
        optimizer.step(loss, progress=(step + 0.5) / (settings.epochs * len(batches)))
        optimizer.average.update(step, len(batches))
        bar.set_postfix(loss=f"{losses[-1]:.3f}", refresh=False)
    return fmean(losses)


def _read_checkpoint(path: Path, run: str, device: torch.device) -> dict[str, Any]:
    try:
        saved: dict[str, Any] = torch.load(path, device, weights_only=True)
        same_run = saved["run"] == run
    except Exception as error:  # torch raises many kinds for a broken file
        raise InputError(f"{path} is damaged: delete it to start again") from error
    if not same_run:
        raise InputError(
            f"{path} is an unfinished run with another recipe or other data: "
            "run that again to finish it, or delete the file"
        )
    return saved
