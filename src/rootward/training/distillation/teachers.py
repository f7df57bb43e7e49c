"""A trained teacher, which labels text and keeps what it has labelled. Needs the `distil` extra."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import torch
from torch import Tensor

from rootward.core.arrays import Floats
from rootward.core.attachment import attach
from rootward.corpora.treebanks import as_typed
from rootward.models.saved import with_weights
from rootward.models.teacher import TeacherModel
from rootward.store.folder import ModelFolder
from rootward.text.characters import EMOJI
from rootward.training.distillation.grammar import generate
from rootward.training.distillation.shards import by_shard, like_lengths
from rootward.training.export.transformers import Int8Transformer
from rootward.training.lessons import Lesson

Sentences: TypeAlias = Sequence[Sequence[str]]

_EMOJI = re.compile(EMOJI, re.VERBOSE)


def pretrained_teacher(name: str) -> TeacherModel:
    """An untrained head on a model of the Hugging Face hub, or of a local folder."""
    import transformers

    transformers.logging.set_verbosity_error()
    encoder = transformers.AutoModel.from_pretrained(
        name,
        add_pooling_layer=False,
        attention_probs_dropout_prob=0.0,
        hidden_dropout_prob=0.0,
        attn_implementation="eager",  # the faster on short sentences
    )
    return TeacherModel(encoder, transformers.AutoTokenizer.from_pretrained(name))


def spelled_out(tokens: Sequence[str]) -> list[str]:
    """The tokens as typed, with each emoji's Unicode name, which the teacher can read."""
    return [token if token.isascii() else _EMOJI.sub(_name, token) for token in as_typed(tokens)]


def _name(emoji: re.Match[str]) -> str:
    return f"({unicodedata.name(emoji[0][0], 'picture').lower()} emoji)"


class Teacher:
    """Its answers are saved under ``labels`` in its folder, so that no text is read twice."""

    def __init__(self, path: Path) -> None:
        self.path = path
        ModelFolder(path).part("teacher")

    def label(self, sentences: Sentences) -> Iterator[Lesson]:
        """The teacher's own tree of each sentence, with its probabilities at every node."""
        for shard, saved in self._by_shard(sentences, self._labels):
            tokens = list(chain.from_iterable(shard))
            yield from Lesson(tokens, saved["sizes"], saved["targets"]).split()

    def read_words(self, words: Sequence[str]) -> tuple[Floats, Floats]:
        """Each word alone: [words, classes] probabilities, and [words, hidden] states."""
        shards = [saved for _, saved in self._by_shard([[word] for word in words], self._words)]
        targets, states = (np.vstack([one[key] for one in shards]) for key in ("targets", "states"))
        return targets.astype(np.float32), states.astype(np.float32)

    def _by_shard(
        self, sentences: Sentences, answer: Callable[[Tensor, list[int]], dict[str, Any]]
    ) -> Iterator[tuple[Sentences, dict[str, Any]]]:
        def read(shard: Sentences) -> dict[str, Any]:
            return answer(self._states(shard), list(map(len, shard)))

        return by_shard(sentences, read, self.path / "labels", answer.__name__)

    def _labels(self, states: Tensor, lengths: list[int]) -> dict[str, Any]:
        sizes = attach(self._model.pulls(states).numpy(), lengths)
        return {"sizes": sizes.astype(np.int16), "targets": self._targets(states, sizes)}

    def _words(self, states: Tensor, lengths: list[int]) -> dict[str, Any]:
        return {
            "states": states.half().numpy(),
            "targets": self._targets(states, np.array(lengths)),
        }

    def _targets(self, states: Tensor, sizes: Any) -> Floats:
        return self._model.logits(states, sizes).softmax(dim=1).half().numpy()

    def _states(self, sentences: Sentences) -> Tensor:
        def read(batch: list[list[str]]) -> Sequence[Tensor]:
            return torch.split(self._model.read(batch), list(map(len, batch)))

        typed = list(map(spelled_out, sentences))
        pieces = self._model.tokenizer(list(map("".join, typed)))["input_ids"]
        return torch.cat(like_lengths(typed, pieces, read))

    @cached_property
    def _model(self) -> TeacherModel:
        folder = ModelFolder(self.path)
        model = pretrained_teacher(folder.part("teacher").recipe["model"]["pretrained"])
        with_weights(model, folder, "teacher")
        sample = ["".join(spelled_out(lesson.tokens)) for lesson in generate(64, seed=0)]
        batch = model.tokenizer(sample, padding=True, return_tensors="pt")
        model.encoder = Int8Transformer(model.encoder, batch["input_ids"], batch["attention_mask"])
        return model.eval()
