"""A pretrained sentence encoder, whose vectors a student learns. Needs the `distil` extra."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch

from rootward.core.arrays import Floats
from rootward.corpora.locations import cache_folder
from rootward.training.distillation.shards import by_shard, like_lengths
from rootward.training.export.transformers import Int8Transformer


class SentenceTeacher:
    """A Hugging Face model that is pooled by the mean. Its vectors are kept in the user's cache."""

    def __init__(self, name: str, typical: Sequence[str]) -> None:
        self._name, self._typical = name, list(typical[:: len(typical) // 64 or 1])

    def vectors(self, texts: Sequence[str]) -> Floats:
        """[texts, width], each of length 1."""
        shards = by_shard(texts, self._read, cache_folder() / "vectors-of-teachers", self._name)
        return np.vstack([saved["vectors"] for _, saved in shards], dtype=np.float32)

    def _read(self, texts: Sequence[str]) -> dict[str, Any]:
        tokenizer, encoder = self._model

        def read(batch: list[str]) -> list[torch.Tensor]:
            inputs = tokenizer(batch, padding=True, truncation=True, return_tensors="pt")
            mask = inputs["attention_mask"]
            return list((encoder(inputs["input_ids"], mask)[0] * mask[:, :, None]).sum(dim=1))

        sums = torch.stack(like_lengths(texts, tokenizer(list(texts))["input_ids"], read))
        return {"vectors": torch.nn.functional.normalize(sums).half().numpy()}

    @cached_property
    def _model(self) -> tuple[Any, Int8Transformer]:
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(self._name)
        model = transformers.AutoModel.from_pretrained(self._name, add_pooling_layer=False)
        batch = tokenizer(self._typical, padding=True, truncation=True, return_tensors="pt")
        return tokenizer, Int8Transformer(model, batch["input_ids"], batch["attention_mask"])
