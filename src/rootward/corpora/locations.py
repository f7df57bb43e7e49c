"""Where corpora and word vectors are kept, and how the public ones get there."""

import os
import zipfile
from pathlib import Path
from typing import NamedTuple

import platformdirs

from rootward.core.errors import InputError
from rootward.store.atomic import staged


class Origin(NamedTuple):
    """A public file: its place in the data folder, and where it comes from."""

    place: str
    address: str
    member: str | None = None  # its name in the archive; None keeps the archive itself
    sha256: str | None = None


_SST = "https://nlp.stanford.edu/sentiment/trainDevTestTrees_PTB.zip"
_SST_SHA256 = "5c613a4f673fc74097d523a2c83f38e0cc462984d847b82c7aaf36b01cbbbfcc"
ORIGINS = {
    **{
        f"sst/{split}": Origin(f"sst/{split}.txt", _SST, f"trees/{split}.txt", _SST_SHA256)
        for split in ("train", "dev", "test")
    },
    "glove": Origin(
        "vectors/glove.840B.300d.zip", "https://nlp.stanford.edu/data/glove.840B.300d.zip"
    ),
}
DATA_FOLDER = "data:"  # starts the name of any other file in the data folder


def is_public(name: str) -> bool:
    """Whether a name is looked for in the data folder. Any other is a path."""
    return name in ORIGINS or name.startswith(DATA_FOLDER)


def locate(name: str) -> Path:
    """The file of a name: in ``ROOTWARD_DATA``, or else in the cache, downloaded if need be."""
    if not is_public(name):
        return Path(name)
    if found := find(name):
        return found
    if name not in ORIGINS:
        path = _folders()[0] / name.removeprefix(DATA_FOLDER)
        raise InputError(f"{path} is missing: set ROOTWARD_DATA to the folder that holds your data")
    return _download(ORIGINS[name])


def find(name: str) -> Path | None:
    """The file of a public name, if it is at hand. Its extension may differ, once unzipped."""
    place = Path(ORIGINS[name].place if name in ORIGINS else name.removeprefix(DATA_FOLDER))
    patterns = [str(place), f"{place.with_suffix('')}.*"] if name in ORIGINS else [str(place)]
    found = (path for top in _folders() for glob in patterns for path in sorted(top.glob(glob)))
    return next(found, None)


def _folders() -> list[Path]:
    own = os.environ.get("ROOTWARD_DATA")
    return [*([Path(own)] if own else []), platformdirs.user_cache_path("rootward")]


def _download(origin: Origin) -> Path:
    import pooch

    cache, name = _folders()[-1], origin.address.rpartition("/")[2]
    mirror = os.environ.get("ROOTWARD_MIRROR")
    address = f"{mirror.rstrip('/')}/{name}" if mirror else origin.address
    archive = cache / ("downloads/" + name if origin.member else origin.place)
    pooch.get_logger().setLevel("WARNING")
    try:
        pooch.retrieve(address, origin.sha256, name, archive.parent, progressbar=True)
        if origin.member:
            with zipfile.ZipFile(archive) as files, staged(cache / origin.place) as draft:
                draft.write_bytes(files.read(origin.member))
    except (OSError, ValueError) as error:
        archive.unlink(missing_ok=True)
        cause = "its checksum is wrong" if "SHA256" in str(error) else type(error).__name__
        raise InputError(
            f"{address} could not be downloaded ({cause}): put its "
            f"{origin.member or 'file'} at {_folders()[0] / origin.place}"
        ) from None
    return cache / origin.place
