"""Turns a loss into a step, as a recipe's training settings say."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor, optim

from rootward.models.words import WordVectors
from rootward.training.averaging import Average
from rootward.training.settings import Training
from rootward.training.tasks.base import Task

_WARM_UP = 0.05  # the share of AdamW's steps in which its rate rises
_KINDS: dict[str, Callable[..., optim.Optimizer]] = {
    "adamw": partial(optim.AdamW, fused=True),
    "adagrad": partial(optim.Adagrad, fused=True),
    "rmsprop": partial(optim.RMSprop, alpha=0.9),
}


class Optimizer:
    """With a `word_optimizer`, a step moves only the words of its batch, which is far quicker."""

    def __init__(self, task: Task[Any], settings: Training) -> None:
        self._settings = settings
        every = [part for part in task.modules() if isinstance(part, WordVectors)]
        self._words = every if settings.word_optimizer else []
        for words in self._words:
            words.lent = []
        apart = dict.fromkeys(words.offsets.weight for words in self._words)
        groups = [
            group | {"params": [p for p in group["params"] if p.requires_grad and p not in apart]}
            for group in task.parameter_groups()
        ]
        self._dense = [part for group in groups for part in group["params"]]
        self._main = _KINDS[settings.optimizer](groups, weight_decay=settings.weight_decay)
        self.average = Average(task, settings.averaging)
        is_adaptive = settings.word_optimizer == "adagrad"
        self._squares = [torch.zeros_like(table) for table in apart if is_adaptive]

    def start_epoch(self) -> None:
        if self._settings.restarts:
            for state in [*self._squares, *(s["sum"] for s in self._main.state.values())]:
                state.zero_()

    def step(self, loss: Tensor, progress: float) -> None:
        """`progress` is the share of all training that is done."""
        settings, pace = self._settings, 1.0
        torch.autograd.backward(loss)
        if settings.optimizer == "adamw":
            pace = min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
            torch.nn.utils.clip_grad_norm_(self._dense, 1.0)
        for group in self._main.param_groups:
            group["lr"] = settings.learning_rate * pace * group.get("speed", 1)
        self._main.step()
        self._main.zero_grad()
        self._move_words(settings.word_rate * pace)

    @torch.no_grad()
    def _move_words(self, rate: float) -> None:
        for number, words in enumerate(self._words):
            table = words.offsets.weight
            while words.lent:
                rows, offsets = words.lent.pop()
                assert offsets.grad is not None
                steps = offsets.grad.add_(offsets, alpha=self._settings.word_decay)
                if self._squares:
                    squares = self._squares[number].index_add_(0, rows, steps.square())
                    steps /= squares.index_select(0, rows).sqrt_().add_(1e-10)
                table.index_add_(0, rows, steps, alpha=-rate)
            table[-1].zero_()  # the row of every word that is not tuned

    def state_dict(self) -> dict[str, Any]:
        return {
            "main": self._main.state_dict(),
            "squares": self._squares,
            "average": self.average.weights,
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._main.load_state_dict(state["main"])
        self._squares, self.average.weights = state["squares"], state["average"]
