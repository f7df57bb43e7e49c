"""Writes a file or folder whole, or not at all."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def staged(path: Path, scratch: Path | None = None) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` if the block ends without an error.

    It lies in the folder `scratch`, or else beside `path`.
    """
    if path.exists() and not (path.is_file() or path.is_dir()):  # a device or pipe
        yield path
        return
    name, path = path.name, path.resolve()
    scratch = scratch or path.parent
    scratch.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".rootward-", dir=scratch) as folder:
        draft = Path(folder, name or path.name)
        yield draft
        if path.is_dir() and draft.is_dir():
            path.rmdir()  # fails unless it is empty
        elif path.is_file():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
