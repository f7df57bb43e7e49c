"""Measures a model folder on a treebank, through the runtime that users get."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rootward.analyzer.analyzer import Analyzer
from rootward.analyzer.batching import batches
from rootward.core.dependencies import Shape
from rootward.core.tree import Joined, Tree
from rootward.corpora.treebanks import detokenize, read_trees
from rootward.evaluation.metrics import accuracies, bracket_f1, calibration_error, tree_accuracies
from rootward.runtime.networks import BATCH_TOKENS, ParseSentences, sentence_parser, with_lookup
from rootward.store.folder import ModelFolder


def evaluate(model: Path, treebank: Path, device: str = "cpu") -> dict[str, float]:
    """Bracket F1 and, for a sentiment model, accuracy from raw text and on the gold trees."""
    folder = ModelFolder(model)
    if "sentiment" not in folder.manifest.parts:
        trees = read_trees(treebank, ignore_labels=True)
        return _parsing(sentence_parser(folder), trees)

    analyzer, trees = Analyzer(folder, 1, device), read_trees(treebank)
    documents = analyzer.pipe(detokenize(tree.tokens) for tree in trees)
    from_text = np.array([document.probabilities for document in documents])
    labels = np.array([tree.labels[0] for tree in trees])
    figures = accuracies("raw_text_root", from_text, labels)
    if figures:
        figures["raw_text_root_calibration_error"] = calibration_error(from_text, labels)
    if analyzer.scorer.reading == "dependency":  # it cannot read the gold trees
        return figures

    gold = map(Joined.of, batches(trees, BATCH_TOKENS))
    nodes = [analyzer.scorer(analyzer.lexicon(batch.tokens), Shape(batch.sizes)) for batch in gold]
    on_gold = tree_accuracies(np.concatenate(nodes), Joined.of(trees))
    figures |= {f"gold_trees_{name}": figure for name, figure in on_gold.items()}
    return figures | _parsing(with_lookup(analyzer.parser, analyzer.lexicon), trees)


def _parsing(parse: ParseSentences, trees: Sequence[Tree]) -> dict[str, float]:
    sentences = batches((tree.tokens for tree in trees), BATCH_TOKENS)
    found = Shape.join(list(map(parse, sentences)))
    return {"bracket_f1": bracket_f1(found.sizes, Joined.of(trees).sizes)}
