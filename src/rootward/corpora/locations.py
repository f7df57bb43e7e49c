"""Where corpora and word vectors are kept."""

import os
from pathlib import Path

import platformdirs

from rootward.core.errors import InputError


def find_data(pattern: str, origin: str) -> Path:
    """The file that matches a pattern in ``ROOTWARD_DATA`` or, if that is unset, in the cache."""
    folder = Path(os.environ.get("ROOTWARD_DATA") or platformdirs.user_cache_path("rootward"))
    if found := sorted(folder.glob(pattern)):
        return found[0]
    raise InputError(
        f"{folder / pattern} is missing: put {origin} there, "
        "or set ROOTWARD_DATA to the folder that holds your data"
    )
