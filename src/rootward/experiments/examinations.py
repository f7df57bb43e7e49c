"""What the papers' tables and figures need to know of each kind of trained task."""

from collections.abc import Sequence
from functools import cache, singledispatch

import numpy as np
import torch
from torch import nn

from rootward.core.tree import Tree
from rootward.corpora.labelled import Labelled, phrases_of, read_layout
from rootward.corpora.locations import locate
from rootward.corpora.pairs import Pair, read_pairs
from rootward.corpora.treebanks import read_trees
from rootward.experiments.runs import Arrays
from rootward.training.tasks.bag import BagTask
from rootward.training.tasks.classes import ClassTask
from rootward.training.tasks.relatedness import RelatednessTask
from rootward.training.tasks.sentiment import SentimentTask

QUERIES = (
    "a woman is slicing potatoes",
    "a boy is waving at some young runners from the ocean",
    "two men are playing guitar",
)


@cache
def treebank(split: str) -> list[Tree]:
    return read_trees(locate(f"sst/{split}"))


@cache
def sick_test() -> tuple[list[Pair], list[str]]:
    """The pairs, and their distinct sentences."""
    pairs = read_pairs(locate("sick/test"))
    return pairs, list(dict.fromkeys(text for pair in pairs for text in pair[:2]))


@singledispatch
def examine(task: object) -> Arrays:
    raise TypeError(f"no paper has a {type(task).__name__}")


@examine.register
def _(task: SentimentTask) -> Arrays:
    """Each node's probabilities, label and size, on the trees that the model reads."""
    arrays = _parameters(task.model.cell) | {"classes": np.array(task.settings.classes)}
    for split in "dev", "test":
        nodes, gold = task.answers(treebank(split))
        arrays |= {split: nodes, f"{split}_labels": gold.labels, f"{split}_sizes": gold.sizes}
    return arrays


@examine.register
def _(task: RelatednessTask) -> Arrays:
    """The test pairs' scores; each query's score, and its cosine, with each test sentence."""
    pairs, sentences = sick_test()
    queries, known = (task.encode_all(task.read(texts)) for texts in (QUERIES, sentences))
    scores = [task.model.head.scores(query.expand_as(known), known) for query in queries]
    return _parameters(task.model.cell) | {
        "test": task.scores(task.read_pairs(pairs)).numpy(),
        "query_scores": torch.stack(scores).numpy(),
        "query_cosines": torch.cosine_similarity(queries[:, None], known, dim=2).numpy(),
    }


@examine.register
def _(task: ClassTask) -> Arrays:
    """As for the treebank, with a bag on every node and a C-RNN on roots; or Web Snippets' test."""
    if not task.corpus.phrases:
        examples = read_layout(locate("web-snippets/test"), "last-word")
        return _classified(task, "test", examples)
    arrays: Arrays = {}
    for split in "dev", "test":
        count = None if isinstance(task, BagTask) else 1
        arrays |= _classified(
            task, split, [p for tree in treebank(split) for p in phrases_of(tree, count)]
        )
        arrays[f"{split}_sizes"] = np.concatenate([tree.sizes[:count] for tree in treebank(split)])
    return arrays


def _classified(task: ClassTask, split: str, examples: Sequence[Labelled]) -> Arrays:
    logits = torch.as_tensor(task.logits([one.text for one in examples]))
    return {split: logits.softmax(dim=1).numpy(), f"{split}_labels": task.corpus.numbers(examples)}


def _parameters(cell: nn.Module) -> Arrays:
    return {"parameters": np.array(sum(part.numel() for part in cell.parameters()))}
