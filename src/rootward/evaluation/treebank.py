"""Measures a model folder on a treebank, through the runtime that users get."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rootward.analyzer.analyzer import BATCH_TOKENS, Analyzer
from rootward.analyzer.batching import batches
from rootward.core.tree import Joined, Tree
from rootward.corpora.treebanks import detokenize, read_trees
from rootward.evaluation.metrics import accuracies, bracket_f1, tree_accuracies
from rootward.runtime.lexicon import Lexicon
from rootward.runtime.networks import Parser
from rootward.store.folder import ModelFolder


def evaluate(model: Path, treebank: Path) -> dict[str, float]:
    """Bracket F1 and, for a sentiment model, accuracy from raw text and on the gold trees."""
    folder = ModelFolder(model)
    if "sentiment" not in folder.manifest.parts:
        trees = read_trees(treebank, ignore_labels=True)
        return _parsing(Lexicon.read(folder), Parser(folder), trees)

    analyzer, trees = Analyzer(folder, threads=1), read_trees(treebank)
    documents = analyzer.pipe(detokenize(tree.tokens) for tree in trees)
    from_text = np.array([document.probabilities for document in documents])
    nodes = [
        analyzer.scorer(analyzer.lexicon(batch.tokens), batch.sizes) for batch in _batches(trees)
    ]
    on_gold = tree_accuracies(np.concatenate(nodes), Joined.of(trees))
    return (
        accuracies("raw_text_root", from_text, np.array([tree.labels[0] for tree in trees]))
        | {f"gold_trees_{name}": figure for name, figure in on_gold.items()}
        | _parsing(analyzer.lexicon, analyzer.parser, trees)
    )


def _parsing(lexicon: Lexicon, parser: Parser, trees: Sequence[Tree]) -> dict[str, float]:
    found = np.concatenate(
        [parser(lexicon(batch.tokens), batch.lengths) for batch in _batches(trees)]
    )
    return {"bracket_f1": bracket_f1(found, Joined.of(trees).sizes)}


def _batches(trees: Sequence[Tree]) -> list[Joined]:
    return [Joined.of(batch) for batch in batches(trees, BATCH_TOKENS)]
