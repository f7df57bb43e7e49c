"""What a CoreNLP request asks for: its properties, and its text."""

import ast
import codecs
import json
import re
import warnings
from collections.abc import Mapping
from contextlib import suppress
from email.message import Message
from functools import lru_cache
from typing import NamedTuple

from rootward.core.errors import InputError
from rootward.text.sentences import Split

_ANNOTATORS = "tokenize", "ssplit", "pos", "lemma", "parse", "sentiment"
_OWN_MODEL = "edu/stanford/nlp/models/sentiment/sentiment.ser.gz"
_CHARSET = re.compile(r"utf-(8|16|32).*|ascii|iso8859-\d+|cp\d+")
_LONGEST = 10_000  # characters of properties


class Properties(NamedTuple):
    annotators: frozenset[str]
    serialized: bool
    split: Split
    tokenized: bool


def read_properties(query: Mapping[str, str]) -> Properties:
    """Properties that only tune CoreNLP's own components are ignored."""
    given = {**query, **_mapping(query.get("properties") or query.get("props") or "{}")}

    def choice(name: str, *allowed: str) -> str:
        value = given.get(name, allowed[0]).strip().lower()
        if value not in allowed:
            raise InputError(f"{name} must be {' or '.join(allowed)}, not {value[:40]!r}")
        return value

    def flag(name: str) -> bool:
        return choice(name, "false", "true") == "true"

    annotators = frozenset(re.findall(r"[\w.]+", given.get("annotators", "").lower()))
    if others := sorted(annotators.difference(_ANNOTATORS)):
        raise InputError(
            f"cannot give the annotator {others[0][:40]!r}: there are {', '.join(_ANNOTATORS)}"
        )
    if given.get("sentiment.model", _OWN_MODEL) != _OWN_MODEL:
        raise InputError("a request cannot choose sentiment.model: start the server with --model")
    choice("pipelineLanguage", "en", "english")
    choice("inputFormat", "text")
    split: Split = "lines" if flag("ssplit.eolonly") else "auto"
    return Properties(
        annotators or frozenset(_ANNOTATORS),
        choice("outputFormat", "json", "serialized") == "serialized",
        "none" if flag("ssplit.isOneSentence") else split,
        flag("tokenize.whitespace"),
    )


def _mapping(written: str) -> dict[str, str]:
    """Clients send JSON, or a Python dict's repr."""
    if len(written) > _LONGEST:
        raise InputError(f"the properties may have at most {_LONGEST:,} characters")
    for read in json.loads, _literal:
        with suppress(
            ValueError, SyntaxError, TypeError, RecursionError, MemoryError, OverflowError
        ):
            if isinstance(found := read(written), dict):
                return {str(name): str(value) for name, value in found.items() if value is not None}
    raise InputError('the properties must be a map, such as {"annotators": "sentiment"}')


def _literal(written: str) -> object:
    with warnings.catch_warnings(action="ignore"):  # they would log a part of the request
        return ast.literal_eval(written.strip())


def read_text(body: bytes, content_type: str) -> str:
    """Never URL-decoded, whatever the type says, so that "100%" and "A+" stay as they are."""
    charset = _charset(content_type)
    try:
        return body.decode(charset)
    except UnicodeDecodeError as error:
        raise InputError(
            f"the body is not {charset} text (byte {error.start}): name its charset in Content-Type"
        ) from None


@lru_cache(maxsize=16)
def _charset(content_type: str) -> str:
    header = Message()
    header["Content-Type"] = content_type
    with suppress(LookupError, ValueError):
        name = codecs.lookup(header.get_content_charset() or "utf-8").name
        if _CHARSET.fullmatch(name):
            return name
    raise InputError(f"the charset of {content_type[:80]!r} is not supported: send UTF-8")
