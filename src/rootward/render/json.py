"""A document as JSON, under the names that the Python objects use."""

from typing import Any

import msgspec

from rootward.core.document import Document, Level, Rated, Sentence, Span


def to_json(document: Document, level: Level) -> str:
    """One line. A phrase's `children` are indexes into its sentence's `phrases`."""
    record = _verdict(document)
    if level != "document":
        record["sentences"] = [_sentence(sentence, level) for sentence in document.sentences]
    return msgspec.json.encode(record).decode() + "\n"


def _sentence(sentence: Sentence, level: Level) -> dict[str, Any]:
    record = _span(sentence)
    if level == "phrase":
        indexes = {phrase: index for index, phrase in enumerate(sentence.phrases)}
        record["tokens"] = [token._asdict() for token in sentence.tokens]
        record["phrases"] = [
            _span(phrase, children=[indexes[child] for child in phrase.children])
            for phrase in sentence.phrases
        ]
    return record


def _span(span: Span, **more: Any) -> dict[str, Any]:
    return _verdict(span, start=span.start, end=span.end, **more)


def _verdict(rated: Rated, **more: Any) -> dict[str, Any]:
    return {
        "text": rated.text,
        "score": rated.score,
        "label": rated.label,
        "polarity": rated.polarity,
        "probabilities": rated.probabilities,
        **more,
    }
