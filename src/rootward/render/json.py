"""A document as JSON, under the names that the Python objects use."""

from typing import Any

import msgspec

from rootward.core.document import Document, Level, Sentence
from rootward.core.phrase import Rated
from rootward.core.tree import children


def to_json(document: Document, level: Level) -> str:
    """One line. A phrase's `children` are indexes into its sentence's `phrases`."""
    record = _verdict(document)
    if level != "document":
        record["sentences"] = [_sentence(sentence, level) for sentence in document.sentences]
    return msgspec.json.encode(record).decode() + "\n"


def _sentence(sentence: Sentence, level: Level) -> dict[str, Any]:
    record = _verdict(sentence) | {"start": sentence.start, "end": sentence.end}
    if level == "phrase":
        tokens = sentence.tokens
        record["tokens"] = [
            {"text": text, "start": start, "end": end} for text, start, end in tokens
        ]
        record["phrases"] = phrases = list(map(_verdict, sentence.phrases))
        sizes = [phrase.last - phrase.first + 1 for phrase in sentence.phrases]
        for fields, phrase in zip(phrases, sentence.phrases, strict=True):
            fields["start"], fields["end"] = phrase.start, phrase.end
            fields["children"] = children(sizes, phrase.index)
    return record


def _verdict(rated: Rated) -> dict[str, Any]:
    score, label, polarity = rated.verdict()
    return {
        "text": rated.text,
        "score": score,
        "label": label,
        "polarity": polarity,
        "probabilities": rated.probabilities,
    }
