"""What a worker needs to know."""

from typing import NamedTuple


class Settings(NamedTuple):
    model: str | None = None
    max_bytes: int = 4_000_000
    max_texts: int = 10_000
    max_queue: int = 512
    device: str = "cpu"
