"""The sentiment of every phrase of raw text, as a tree.

>>> import rootward
>>> rootward.analyze("The acting is wonderful.").polarity
'positive'
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rootward.analyzer.analyzer import Analyzer, analyze, load
    from rootward.core.document import Document, Phrase, Sentence, Token
    from rootward.core.errors import InputError, ModelError, RootwardError, TextTooLongError
    from rootward.corpora.treebanks import read_trees

# Unless told before it is imported, onnxruntime sends usage reports over the network.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__version__ = "0.1.0"
__all__ = [
    "Analyzer",
    "Document",
    "InputError",
    "ModelError",
    "Phrase",
    "RootwardError",
    "Sentence",
    "TextTooLongError",
    "Token",
    "analyze",
    "load",
    "read_trees",
]
_HOMES = ("core.errors", "core.document", "analyzer.analyzer", "corpora.treebanks")


def __getattr__(name: str) -> Any:
    """Imports a public name on first use, so that ``rootward --help`` need not wait for NumPy."""
    for home in _HOMES if name in __all__ else ():
        if value := getattr(import_module(f"rootward.{home}"), name, None):
            globals()[name] = value
            return value
    raise AttributeError(f"module 'rootward' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
