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
    from rootward.batch.frames import BatchAnalyzer, analyze_spark
    from rootward.core.document import Document, Opinion, Sentence, Token
    from rootward.core.errors import InputError, ModelError, RootwardError, TextTooLongError
    from rootward.core.phrase import Phrase
    from rootward.corpora.treebanks import read_trees

# Unless told before it is imported, onnxruntime sends usage reports over the network.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__version__ = "0.1.0"
__all__ = [
    "Analyzer",
    "BatchAnalyzer",
    "Document",
    "InputError",
    "ModelError",
    "Opinion",
    "Phrase",
    "RootwardError",
    "Sentence",
    "TextTooLongError",
    "Token",
    "analyze",
    "analyze_spark",
    "load",
    "read_trees",
]
_HOMES = ("core.errors", "core.document", "analyzer.analyzer", "corpora.treebanks", "batch.frames")


def __getattr__(name: str) -> Any:
    """Imports a public name on first use, so that ``rootward --help`` need not wait for NumPy."""
    for home in _HOMES if name in __all__ else ():
        if value := getattr(import_module(f"rootward.{home}"), name, None):
            globals()[name] = value
            return value
    raise AttributeError(f"module 'rootward' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
