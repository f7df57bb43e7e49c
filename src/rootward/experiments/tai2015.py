"""Tai, Socher and Manning (2015): Tree-LSTMs on the Sentiment Treebank and on SICK."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from rootward.core.arrays import Bools, Ints
from rootward.core.tree import node_depths
from rootward.evaluation.metrics import correlations
from rootward.experiments.examinations import QUERIES, sick_test, treebank
from rootward.experiments.page import Page, quoted
from rootward.experiments.rows import Results, Row, results_table, treebank_accuracies
from rootward.experiments.runs import Arrays
from rootward.training.recipe import read_recipe

TITLE = "Tai, Socher and Manning 2015: Tree-LSTMs"
DATA = "sst/train", "sst/dev", "sst/test", "sick/train", "sick/dev", "sick/test", "glove"

# Five-class, binary and parameters.
_SST = [
    Row("LSTM", "tai2015/sst-lstm", (46.4, 84.9, 315_840)),
    Row("BiLSTM", "tai2015/sst-bilstm", (49.1, 87.5, 315_840)),
    Row("2-layer LSTM", "tai2015/sst-lstm-2", (46.0, 86.3, 318_720)),
    Row("2-layer BiLSTM", "tai2015/sst-bilstm-2", (48.5, 87.2, 318_720)),
    Row("Dependency", "tai2015/sst-dependency", (48.4, 85.7, 315_840), 3),
    Row("Constituency, random vectors", "tai2015/sst-constituency-random", (43.9, 82.0), 3),
    Row("Constituency, GloVe fixed", "tai2015/sst-constituency-fixed", (49.7, 87.5), 3),
    Row("Constituency", "tai2015/sst-constituency", (51.0, 88.0, 316_800), 3),
    Row("Constituency, three classes", "tai2015/sst-constituency-binary", (None, 88.0), 3),
    Row("Constituency, tuned recipe", "tai2015/sst-tuned", (52.3, 89.4), 3),
]
# Pearson's r, Spearman's ρ, the mean squared error and parameters.
_SICK = [
    Row("Mean vectors", "tai2015/sick-mean", (0.7577, 0.6738, 0.4557)),
    Row("DT-RNN", "tai2015/sick-dt-rnn", (0.7923, 0.7319, 0.3822)),
    Row("SDT-RNN", "tai2015/sick-sdt-rnn", (0.7900, 0.7304, 0.3848)),
    Row("LSTM", "tai2015/sick-lstm", (0.8528, 0.7911, 0.2831, 203_400)),
    Row("BiLSTM", "tai2015/sick-bilstm", (0.8567, 0.7966, 0.2736, 203_400)),
    Row("2-layer LSTM", "tai2015/sick-lstm-2", (0.8515, 0.7896, 0.2838, 203_472)),
    Row("2-layer BiLSTM", "tai2015/sick-bilstm-2", (0.8558, 0.7965, 0.2762, 203_472)),
    Row("Constituency", "tai2015/sick-constituency", (0.8582, 0.7966, 0.2734, 205_190), 3),
    Row("Dependency", "tai2015/sick-dependency", (0.8676, 0.8083, 0.2532, 203_400), 3),
    Row("2-layer BiLSTM, tuned recipe", "tai2015/sick-tuned", seeds=3),
]
# Changes that test why a row differs from the paper's.
_SST_CAUSES = [
    replace(
        _SST[0],
        name="LSTM, L2 against the mean loss",
        changes=("model.summed=false", "training.word_rate=3.7"),
    ),
    replace(
        _SST[0],
        name="LSTM, and a step for each sentence",
        changes=("model.summed=false", "training.batch_size=1", "training.epochs=3"),
    ),
    replace(_SST[5], name="Random vectors within ±0.05", changes=("words.random=0.05",), seeds=1),
]
_SICK_CAUSES = [
    replace(_SICK[0], name="Mean vectors, 4 epochs", changes=("training.epochs=4",)),
    replace(
        _SICK[7], name="Constituency, five times the L2", changes=("training.weight_decay=0.0005",)
    ),
    replace(
        _SICK[7],
        name="Constituency, a lower rate",
        changes=("training.learning_rate=0.02",),
        seeds=1,
    ),
]
ROWS = _SST + _SICK + _SST_CAUSES + _SICK_CAUSES
_PLOTTED = "LSTM", "BiLSTM", "Dependency", "Constituency"
_WINDOW = 2  # a length counts the sentences within this many tokens of it
_FEWEST = 30  # sentences at a plotted length


def write(page: Page, results: Results) -> None:
    gold = np.array([pair.score for pair in sick_test()[0]])

    def relatedness(arrays: Arrays) -> list[float]:
        found = correlations(arrays["test"], gold)
        return [
            found["pearson"] / 100,
            found["spearman"] / 100,
            np.mean((arrays["test"] - gold) ** 2),
        ]

    page.say(
        "## Sentiment",
        "Accuracy at the root. Binary is P(3) + P(4) against P(0) + P(1); the paper's comes from a "
        "three-class model, as one row here does. The tuned recipe stands beside the figures of "
        "TensorFlow Fold.",
    )
    results_table(page, results, _SST, ["Five-class", "Binary"], _root_accuracies)
    page.say("## Relatedness")
    results_table(page, results, _SICK, ["r", "ρ", "MSE"], relatedness, digits=4)
    page.say("## What the differences depend on")
    results_table(page, results, _SST_CAUSES, ["Five-class", "Binary"], _root_accuracies)
    results_table(page, results, _SICK_CAUSES, ["r", "ρ", "MSE"], relatedness, digits=4)
    page.say("## Parameters", "The paper's program gives each gate two biases, where one does.")
    page.table(["Recipe", "Ours", "With second biases", "Published"], _parameters(results))
    page.say(
        "## Sentence length", f"Each point counts the sentences within {_WINDOW} tokens of it."
    )
    _by_length(page, results)
    page.say(
        "## Nearest sentences",
        "Among SICK's test sentences (Marelli et al. 2014), other than the query.",
    )
    page.table(
        ["Query", "Mean vectors", "Cosine", "Dependency Tree-LSTM", "Score"], _nearest(results)
    )


def _root_accuracies(arrays: Arrays) -> list[float | None]:
    found = treebank_accuracies(arrays)
    return [
        found["root_five_class"] if arrays.get("classes", 5) == 5 else None,
        found.get("root_binary"),
    ]


def _parameters(results: Results) -> Iterator[list[str]]:
    for row in _SST + _SICK:
        if results[row] and (published := (0, *row.published)[-1] or 0) > 100:
            model: Any = read_recipe(row.recipe).model
            gates = 3 + model.options.get("output_gate", 1) + (model.cell == "binary-tree-lstm")
            ours = int(results[row][0].arrays["parameters"])
            biases = gates * model.width * model.options.get("layers", 1)
            yield [row.command, f"{ours:,}", f"{ours + biases:,}", f"{published:,}"]


def _by_length(page: Page, results: Results) -> None:
    pairs = sick_test()[0]
    gold = np.array([pair.score for pair in pairs])

    def accuracy(arrays: Arrays, chosen: Bools) -> float:
        roots = (node_depths(arrays["test_sizes"]) == 0).nonzero()[0][chosen]
        return 100 * float(
            (arrays["test"][roots].argmax(axis=1) == arrays["test_labels"][roots]).mean()
        )

    def pearson(arrays: Arrays, chosen: Bools) -> float:
        return correlations(arrays["test"][chosen], gold[chosen])["pearson"] / 100

    def plot(
        axes: Any, rows: Sequence[Row], lengths: Ints, measure: Callable[[Arrays, Bools], float]
    ) -> None:
        windows = {
            at: abs(lengths - at) <= _WINDOW for at in range(lengths.min(), lengths.max() + 1)
        }
        windows = {at: chosen for at, chosen in windows.items() if chosen.sum() >= _FEWEST}
        for colour, name in enumerate(_PLOTTED):
            if seeds := next(results[row] for row in rows if row.name == name):
                curve = [np.mean([measure(s.arrays, w) for s in seeds]) for w in windows.values()]
                axes.plot(list(windows), curve, f"C{colour}", label=name)

    with page.figure("lengths", "Accuracy and r by sentence length", panels=2) as (left, right):
        plot(left, _SST, np.array(list(map(len, treebank("test")))), accuracy)
        plot(right, _SICK, np.array([len(f"{a} {b}".split()) // 2 for a, b, _ in pairs]), pearson)
        left.set(title="Sentiment Treebank", xlabel="tokens", ylabel="five-class accuracy, %")
        right.set(title="SICK", xlabel="mean words in the pair", ylabel="Pearson's r")


def _nearest(results: Results) -> Iterator[list[str]]:
    sentences = sick_test()[1]
    for mean, tree in zip(results[_SICK[0]], results[_SICK[-2]], strict=False):
        for at, query in enumerate(QUERIES):
            both = mean.arrays["query_cosines"][at], tree.arrays["query_scores"][at]
            others = np.array([sentence.lower() != query for sentence in sentences])
            for rank in range(3):
                found = [
                    (values, (-values * others).argsort(kind="stable")[rank]) for values in both
                ]
                cells = (
                    c for values, n in found for c in (quoted(sentences[n]), f"{values[n]:.2f}")
                )
                yield ["" if rank else query, *cells]
        return
