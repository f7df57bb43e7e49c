"""What the base install lacks, and how to add it."""

from importlib.util import find_spec

from rootward.core.errors import MissingExtraError

_TRAIN = "torch onnx onnxscript matplotlib"
_EXTRAS = {  # the modules of each
    "train": _TRAIN,
    "distil": f"{_TRAIN} sklearn transformers",
    "classify": f"{_TRAIN} sklearn gensim",
    "papers": f"{_TRAIN} sklearn gensim",
    "server": "fastapi uvicorn prometheus_client",
    "ray": "ray",
}


def require_extra(extra: str) -> None:
    if not all(map(find_spec, _EXTRAS[extra].split())):
        raise MissingExtraError(
            f"this needs the '{extra}' extra. In Rootward's folder, run: pip install \".[{extra}]\""
        )
