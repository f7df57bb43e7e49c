"""What the base install lacks, and how to add it."""

import shlex
import sys
from importlib.util import find_spec

from rootward.core.errors import MissingExtraError

_TRAIN = "torch onnx onnxscript matplotlib"
_EXTRAS = {  # the modules of each
    "gpu": "torch",
    "train": _TRAIN,
    "distil": f"{_TRAIN} sklearn transformers",
    "classify": f"{_TRAIN} sklearn gensim",
    "papers": f"{_TRAIN} sklearn gensim",
    "server": "fastapi uvicorn prometheus_client",
    "dependencies": "spacy",
    "ray": "ray",
    "spark": "pandas pyspark",
}


def require_extra(extra: str) -> None:
    if not all(map(find_spec, _EXTRAS[extra].split())):
        command = python_command(f'pip install "rootward[{extra}]"')
        raise MissingExtraError(f"this needs the '{extra}' extra. Run: {command}")


def python_command(arguments: str) -> str:
    """For this very Python, whose pip finds Rootward installed, however it came."""
    return f"{shlex.quote(sys.executable)} -m {arguments}"
