"""Where corpora and word vectors are kept, and how the public ones get there."""

import io
import os
import tarfile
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
    member_sha256: str | None = None


_SST = "https://nlp.stanford.edu/sentiment/trainDevTestTrees_PTB.zip"
_SST_SHA256 = "5c613a4f673fc74097d523a2c83f38e0cc462984d847b82c7aaf36b01cbbbfcc"
_SICK = {
    "train": ("SICK_train", "266cf8047149bd1d68138dd30439f3122bff30069740ac6705bb6197d9f1b48e"),
    "dev": ("SICK_trial", "5a88cfb62f8c6bd2a3cce0f2421ba2cb8c2be5ab4a800f6f01e2c64aafb7db56"),
    "test": (
        "SICK_test_annotated",
        "4e313cdff4143122ee30541df2821f87f57c85d2763ab1a436fdb9863e34c1cc",
    ),
}
_SEMEVAL = "https://alt.qcri.org/semeval2014/task1/data/uploads"
_SNIPPETS = "http://jwebpro.sourceforge.net/data-web-snippets.tar.gz"
_STS = "http://ixa2.si.ehu.eus/stswiki/images/4/48/Stsbenchmark.tar.gz"
ORIGINS = {
    **{
        f"sick/{split}": Origin(
            f"sick/{name}.txt", f"{_SEMEVAL}/{name.lower()}.zip", f"{name}.txt", None, sha256
        )
        for split, (name, sha256) in _SICK.items()
    },
    **{
        f"stsb/{split}": Origin(f"stsb/sts-{split}.csv", _STS, f"stsbenchmark/sts-{split}.csv")
        for split in ("train", "dev", "test")
    },
    **{
        f"web-snippets/{split}": Origin(
            f"web-snippets/{split}.txt", _SNIPPETS, f"data-web-snippets/{split}.txt"
        )
        for split in ("train", "test")
    },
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
    if found := find(name):
        return found
    if name not in ORIGINS:
        path = _folders()[0] / name.removeprefix(DATA_FOLDER)
        raise InputError(f"{path} is missing: set ROOTWARD_DATA to the folder that holds your data")
    return _download(ORIGINS[name])


def find(name: str) -> Path | None:
    """The file of a name, if it is at hand. A public one's extension may differ, once unzipped."""
    if not is_public(name):
        return Path(name)
    place = Path(ORIGINS[name].place if name in ORIGINS else name.removeprefix(DATA_FOLDER))
    patterns = [str(place), f"{place.with_suffix('')}.*"] if name in ORIGINS else [str(place)]
    found = (path for top in _folders() for glob in patterns for path in sorted(top.glob(glob)))
    return next(found, None)


def cache_folder() -> Path:
    return platformdirs.user_cache_path("rootward")


def _folders() -> list[Path]:
    own = os.environ.get("ROOTWARD_DATA")
    return [*([Path(own)] if own else []), cache_folder()]


def _download(origin: Origin) -> Path:
    import pooch

    cache, name = cache_folder(), origin.address.rpartition("/")[2]
    mirror = os.environ.get("ROOTWARD_MIRROR")
    address = f"{mirror.rstrip('/')}/{name}" if mirror else origin.address
    archive = cache / ("downloads/" + name if origin.member else origin.place)
    pooch.get_logger().setLevel("WARNING")
    try:
        pooch.retrieve(address, origin.sha256, name, archive.parent, progressbar=True)
        if origin.member:
            with staged(cache / origin.place) as draft:
                draft.write_bytes(_member(archive, origin.member))
                pooch.hashes.hash_matches(draft, origin.member_sha256, strict=True)
    except (OSError, ValueError, KeyError, tarfile.TarError, zipfile.BadZipFile) as error:
        archive.unlink(missing_ok=True)
        cause = "its checksum is wrong" if "SHA256" in str(error) else type(error).__name__
        raise InputError(
            f"{address} could not be downloaded ({cause}): put its "
            f"{origin.member or 'file'} at {_folders()[0] / origin.place}"
        ) from None
    return cache / origin.place


def _member(archive: Path, name: str) -> bytes:
    if archive.suffix == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            return zipped.read(name)
    with tarfile.open(archive) as tarred:
        return (tarred.extractfile(name) or io.BytesIO()).read()
