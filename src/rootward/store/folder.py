"""Model folders: a manifest, and the files that it vouches for. Nothing in one is a pickle."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from rootward.core.errors import InputError, ModelError
from rootward.store.atomic import staged

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent.parent / "shipped" / "english"
SHIPPED_RELATEDNESS = SHIPPED.with_name("relatedness")
MANIFEST, CARD = "manifest.json", "README.md"


class Part(msgspec.Struct, forbid_unknown_fields=True):
    """How one network was made: its recipe, its data's checksums and each epoch's figures."""

    recipe: dict[str, Any]
    data: dict[str, str]
    history: list[dict[str, float]]


class _Versioned(msgspec.Struct):
    format_version: int


class Manifest(_Versioned, forbid_unknown_fields=True):
    """The networks by task, such as "parser" and "sentiment", and each file's SHA-256."""

    parts: dict[str, Part]
    files: dict[str, str]


class ModelFolder:
    """A model folder, read whole and checked."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not (path / MANIFEST).is_file():
            cause = f"it has no {MANIFEST}" if path.is_dir() else "there is no such folder"
            raise ModelError(f"{path} is not a Rootward model: {cause}")
        content = (path / MANIFEST).read_bytes()
        try:
            version = msgspec.json.decode(content, type=_Versioned).format_version
            if version > FORMAT_VERSION:
                raise ModelError(
                    f"{path} has model format {version}, and this Rootward reads up to "
                    f"{FORMAT_VERSION}: upgrade Rootward"
                )
            self.manifest = msgspec.json.decode(content, type=Manifest)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self._damaged(f"{MANIFEST} cannot be read ({error})") from None
        if any(Path(name).name != name for name in self.manifest.files):
            raise self._damaged(f"{MANIFEST} names a file outside the folder")
        self._files = {name: self._read(name) for name in self.manifest.files}

    def __getitem__(self, name: str) -> bytes:
        if name not in self._files:
            raise self._damaged(f"{MANIFEST} does not list {name}")
        return self._files[name]

    def part(self, task: str) -> Part:
        if task not in self.manifest.parts:
            held = " and ".join(self.manifest.parts) or "nothing"
            raise ModelError(f"{self.path} has no {task} model: it holds {held}")
        return self.manifest.parts[task]

    def _read(self, name: str) -> bytes:
        if not (self.path / name).is_file():
            raise self._damaged(f"{name} is missing")
        content = (self.path / name).read_bytes()
        if _checksum(content) != self.manifest.files[name]:
            raise self._damaged(f"{name} does not match its checksum")
        return content

    def _damaged(self, cause: str) -> ModelError:
        return ModelError(f"the model in {self.path} is damaged: {cause}. Copy or train it again")


def require_vacant(path: Path) -> None:
    if path.exists() and not (path.is_dir() and not any(path.iterdir())):
        raise InputError(f"{path} already exists: choose a new or empty folder")


def write_model(
    path: Path, parts: dict[str, Part], files: Mapping[str, bytes], notes: Mapping[str, bytes]
) -> None:
    """`notes`, such as the card, are for people: they have no checksum, and may be edited."""
    sums = {name: _checksum(content) for name, content in files.items()}
    manifest = msgspec.json.format(msgspec.json.encode(Manifest(FORMAT_VERSION, parts, sums)))
    with staged(path) as draft:
        draft.mkdir()
        for name, content in {**files, **notes, MANIFEST: manifest + b"\n"}.items():
            (draft / name).write_bytes(content)


def checksums(sources: Mapping[str, Path]) -> dict[str, str]:
    sums = {}
    for role, path in sources.items():
        with path.open("rb") as file:
            sums[role] = hashlib.file_digest(file, "sha256").hexdigest()
    return sums


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
