"""CoreNLP's JSON."""

from collections.abc import Iterator, Set
from itertools import repeat
from typing import Any

from msgspec.json import encode

from rootward.core.document import Document, Sentence
from rootward.render.pipeline import CLASS_NAMES
from rootward.server.corenlp.tokens import CATEGORY, Placed, placed_tokens


def to_json(document: Document, annotators: Set[str]) -> Iterator[bytes]:
    yield b'{"sentences":['
    for index, (sentence, tokens) in enumerate(placed_tokens(document)):
        record = {"index": index, **_sentence(sentence, tokens, annotators)}
        yield b"," * (index > 0) + encode(record)
    yield b"]}\n"


def _sentence(sentence: Sentence, tokens: list[Placed], annotators: Set[str]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    if "parse" in annotators:
        record["parse"] = f"(ROOT {sentence.to_brackets(repeat(CATEGORY))})"
    if "sentiment" in annotators:
        each, classes = sentence.nodes.chances.tolist(), sentence.nodes.classes
        record["sentimentValue"] = str(classes[0])
        record["sentiment"] = CLASS_NAMES[classes[0]].replace(" ", "")
        record["sentimentDistribution"] = each[0]
        record["sentimentTree"] = sentence.to_brackets(
            f"{CATEGORY}|sentiment={found}|prob={probabilities[found]:.3f}"
            for found, probabilities in zip(classes, each, strict=True)
        )
    tag = {"pos": CATEGORY} if "pos" in annotators else {}
    record["tokens"] = [
        {
            "index": index,
            "word": word,
            "originalText": word,
            "characterOffsetBegin": begin,
            "characterOffsetEnd": end,
            "before": before,
            "after": after,
            **tag,
        }
        for index, (word, begin, end, before, after) in enumerate(tokens, 1)
    ]
    return record
