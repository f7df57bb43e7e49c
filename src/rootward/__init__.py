"""The sentiment of every phrase of raw text, as a tree.

>>> import rootward
>>> rootward.analyze("The acting is wonderful.").polarity
'positive'
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from rootward.core.extras import require_extra

if TYPE_CHECKING:
    from rootward.analyzer.analyzer import Analyzer, analyze, load
    from rootward.analyzer.classifier import Classifier, load_classifier
    from rootward.analyzer.relater import Relater, load_relater, relatedness
    from rootward.batch.frames import BatchAnalyzer, analyze_spark
    from rootward.core.document import Document, Opinion, Sentence, Token
    from rootward.core.errors import (
        InputError,
        ModelError,
        RootwardError,
        StaleIndexError,
        TextTooLongError,
    )
    from rootward.core.phrase import Phrase
    from rootward.corpora.treebanks import read_trees
    from rootward.search.index import Index
    from rootward.training.classification.estimator import TextClassifier as TextClassifier

# Unless told before it is imported, onnxruntime sends usage reports over the network.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__version__ = "0.1.0"
__all__ = [
    "Analyzer",
    "BatchAnalyzer",
    "Classifier",
    "Document",
    "Index",
    "InputError",
    "ModelError",
    "Opinion",
    "Phrase",
    "Relater",
    "RootwardError",
    "Sentence",
    "StaleIndexError",
    "TextTooLongError",
    "Token",
    "analyze",
    "analyze_spark",
    "load",
    "load_classifier",
    "load_relater",
    "read_trees",
    "relatedness",
]
_HOMES = {
    "core.errors": "InputError ModelError RootwardError StaleIndexError TextTooLongError",
    "core.document": "Document Opinion Phrase Sentence Token",
    "analyzer.analyzer": "Analyzer analyze load",
    "analyzer.classifier": "Classifier load_classifier",
    "analyzer.relater": "Relater load_relater relatedness",
    "corpora.treebanks": "read_trees",
    "batch.frames": "BatchAnalyzer analyze_spark",
    "search.index": "Index",
    "training.classification.estimator": "TextClassifier",  # it needs an extra, so * leaves it out
}


def __getattr__(name: str) -> Any:
    """Imports a public name on first use, so that ``rootward --help`` need not wait for NumPy."""
    if name == "TextClassifier":
        require_extra("classify")
    for home, names in _HOMES.items():
        if name in names.split():
            globals()[name] = value = getattr(import_module(f"rootward.{home}"), name)
            return value
    raise AttributeError(f"module 'rootward' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
