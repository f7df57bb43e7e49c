"""JSON Lines: an object a line. The columns are all the keys that any object has."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress, repeat
from operator import is_
from pathlib import Path
from typing import Any, TextIO

import msgspec
import pyarrow as pa

from rootward.core.errors import InputError
from rootward.tables.table import (
    ABSENT,
    Chunk,
    Hints,
    Table,
    arrow_type,
    chunked,
    distinct_names,
    kind_of,
    short_chunks,
)
from rootward.text.files import open_text

MAX_KEYS = 16_384


def read_json_lines(path: Path, hints: Hints) -> Table:
    decoder = msgspec.json.Decoder(dict[str, Any])

    def records() -> Iterator[dict[str, Any]]:
        with open_text(path, hints.encoding) as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line.strip():
                        yield decoder.decode(line)
                except (msgspec.DecodeError, RecursionError) as error:
                    cause = f"expected one whole JSON object a line ({error})"
                    raise InputError(f"{path}, line {number}: {cause}") from None

    kinds, count = defaultdict(set), 0
    for record in records():
        count += 1
        for key, cell in record.items():
            kinds[key].add(kind_of(cell))
        if len(kinds) > MAX_KEYS:
            raise InputError(f"{path} has more than {MAX_KEYS:,} different keys")
    if not kinds:
        raise InputError(f"{path} is empty")
    schema = pa.schema((key, arrow_type(found)) for key, found in kinds.items())

    def rows() -> Iterator[list[Any]]:
        return ([record.get(key, ABSENT) for key in kinds] for record in records())

    return Table(schema, lambda: chunked(rows()), count)


def write_json_lines(file: TextIO, schema: pa.Schema, chunks: Iterable[Chunk]) -> None:
    names, encoder = distinct_names(schema), msgspec.json.Encoder(enc_hook=str)
    for columns in short_chunks(chunks):
        records = list(map(dict, map(zip, repeat(names), zip(*columns, strict=True))))
        for name, column in zip(names, columns, strict=True):
            for record in compress(records, map(is_, column, repeat(ABSENT))):
                del record[name]
        file.write(encoder.encode_lines(records).decode())
