"""What an index holds: each sentence or phrase, with its row, its sentiment and its vector."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeAlias

import numpy as np
import pyarrow as pa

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
        "length": pa.float32(),  # of the vector, which is kept as a direction in int8
        "direction": pa.binary(),
    }
)
_LONGEST_PHRASE = 12  # tokens
_TOKENS = 3_000  # in one call of the encoder


class _Placed(tuple[int, int, Sentence]):
    """A row, a sentence's place in it, and the sentence; as long as the sentence."""

    def __len__(self) -> int:
        return len(self[2].words)


def entries(texts: Iterable[str], level: Level, relater: Relater) -> Iterator[pa.RecordBatch]:
    documents = relater.analyzer.pipe(text[:MAX_CHARACTERS] for text in texts)
    placed = (
        _Placed((row, place, sentence))
        for row, document in enumerate(documents)
        for place, sentence in enumerate(document.sentences)
    )
    for batch in batches(placed, _TOKENS):
        sentences = [one[2] for one in batch]
        spans: list[Sequence[Sentence | Phrase]]
        if level == "sentence":
            spans, vectors = [[one] for one in sentences], relater.sentence_vectors(*sentences)
        else:
            wanted = [_is_searched(phrase) for one in sentences for phrase in one.phrases]
            kept = iter(wanted)
            spans = [[phrase for phrase in one.phrases if next(kept)] for one in sentences]
            vectors = relater.phrase_vectors(*sentences)[wanted]
        rows = [
            (one[0], one[1], span.start, span.end, span.text, *span.verdict()[:2])
            for one, own in zip(batch, spans, strict=True)
            for span in own
        ]
        packed = list(map(bytes, directions(vectors)))
        columns = [*zip(*rows, strict=True), np.linalg.norm(vectors, axis=1), packed]
        yield pa.record_batch(columns, schema=SCHEMA)


def _is_searched(phrase: Phrase) -> bool:
    """A whole sentence, or a few words that do more than name a thing."""
    if not phrase.index:
        return True
    return 0 < phrase.last - phrase.first < _LONGEST_PHRASE and says_something(phrase.words)


def directions(vectors: Floats) -> Ints:
    scaled: Floats = vectors * (127 / np.abs(vectors).max(axis=1, keepdims=True).clip(min=1e-9))
    return np.rint(scaled).astype(np.int8)


def stored_directions(batch: pa.RecordBatch) -> Ints:
    """[entries, width], without a copy."""
    _, offsets, content = batch["direction"].buffers()
    start, end = np.frombuffer(offsets, np.int32)[
        batch["direction"].offset + np.array([0, len(batch)])
    ]
    return np.frombuffer(content, np.int8)[start:end].reshape(len(batch), -1)
