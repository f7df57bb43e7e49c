"""What an index holds: each sentence or phrase, with its row, its sentiment and its vector."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from rootward.analyzer.batching import MAX_CHARACTERS, batches
from rootward.analyzer.relater import Relater
from rootward.core.arrays import Floats, Ints
from rootward.core.document import Sentence
from rootward.core.phrase import Phrase
from rootward.text.function_words import says_something

Level: TypeAlias = Literal["sentence", "phrase"]

SCHEMA = pa.schema(
    {
        "row": pa.int64(),
        "sentence": pa.int32(),
        "start": pa.int32(),
        "end": pa.int32(),
        "text": pa.string(),
        "score": pa.float32(),
        "label": pa.string(),
        "length": pa.float32(),  # of the vector, which is kept as a direction of bytes
        "direction": pa.binary(),
    }
)
CODE_LENGTH = 200  # of a direction, whose values then hardly ever pass 127
_LONGEST_PHRASE = 12  # tokens
_TOKENS = 3_000  # in one call of the encoder


@dataclass(frozen=True, slots=True)
class _Placed:
    row: int
    place: int
    sentence: Sentence

    def __len__(self) -> int:
        return len(self.sentence.words)


def entries(texts: Iterable[str], level: Level, relater: Relater) -> Iterator[pa.RecordBatch]:
    documents = relater.analyzer.pipe(text[:MAX_CHARACTERS] for text in texts)
    placed = (
        _Placed(row, place, sentence)
        for row, document in enumerate(documents)
        for place, sentence in enumerate(document.sentences)
    )
    for batch in batches(placed, _TOKENS):
        sentences = [one.sentence for one in batch]
        spans: list[Sequence[Sentence | Phrase]]
        if level == "sentence":
            spans, vectors = [[one] for one in sentences], relater.sentence_vectors(*sentences)
        else:
            wanted = [_is_searched(phrase) for one in sentences for phrase in one.phrases]
            kept = iter(wanted)
            spans = [[phrase for phrase in one.phrases if next(kept)] for one in sentences]
            vectors = relater.phrase_vectors(*sentences)[wanted]
        rows = [
            (one.row, one.place, span.start, span.end, span.text, *span.verdict()[:2])
            for one, own in zip(batch, spans, strict=True)
            for span in own
        ]
        packed = list(map(bytes, direction_codes(vectors)))
        columns = [*zip(*rows, strict=True), np.linalg.norm(vectors, axis=1), packed]
        yield pa.record_batch(columns, schema=SCHEMA)


def _is_searched(phrase: Phrase) -> bool:
    """A whole sentence, or a few words that do more than name a thing."""
    if not phrase.index:
        return True
    return 0 < phrase.last - phrase.first < _LONGEST_PHRASE and says_something(phrase.words)


def direction_codes(vectors: Floats) -> Ints:
    """Each at the same length, as the bytes of Faiss's signed 8-bit quantiser."""
    scaled = vectors * (CODE_LENGTH / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9))
    codes: Ints = (np.rint(scaled).clip(-127, 127) + 128).astype(np.uint8)
    return codes


def stored_codes(batch: pa.RecordBatch) -> NDArray[np.uint8]:
    """[entries, width], without a copy."""
    _, offsets, content = batch["direction"].buffers()
    bounds = np.frombuffer(offsets, np.int32)[batch["direction"].offset :]
    return np.frombuffer(content, np.uint8)[bounds[0] : bounds[len(batch)]].reshape(len(batch), -1)
