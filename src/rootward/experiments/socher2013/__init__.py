"""Socher et al. (2013): recursive networks on the Sentiment Treebank."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from rootward.core.arrays import Floats
from rootward.core.sentiment import LABELS
from rootward.core.tree import Joined
from rootward.evaluation.metrics import likeliest, tree_accuracies
from rootward.experiments.examinations import treebank
from rootward.experiments.page import Page
from rootward.experiments.rows import Results, Row, results_table, treebank_accuracies
from rootward.experiments.runs import Arrays
from rootward.experiments.socher2013 import cases, phrases

TITLE = "Socher et al. 2013: recursive networks"
DATA = "sst/train", "sst/dev", "sst/test", "glove"

# Five-class on all nodes and at the root; binary likewise; X but Y; the two negation sets.
_MODELS = [
    Row("NB", "socher2013/nb", (67.2, 41.0, 82.6, 81.8)),
    Row("SVM", "socher2013/svm", (64.3, 40.7, 84.6, 79.4)),
    Row("BiNB", "socher2013/binb", (71.0, 41.9, 82.7, 83.1, 27, 19.0, 27.3)),
    Row("VecAvg", "socher2013/vecavg", (73.3, 32.7, 85.1, 80.1)),
    Row("RNN", "socher2013/rnn", (79.0, 43.2, 86.1, 82.4, 36, 33.3, 45.5)),
    Row("MV-RNN", "socher2013/mv-rnn", (78.7, 44.4, 86.8, 82.9, 37, 52.4, 54.6)),
    Row("RNTN", "socher2013/rntn", (80.7, 45.7, 87.6, 85.4, 41, 71.4, 81.8), seeds=3),
]
_SETTINGS = [
    Row("RNTN, CoreNLP's settings", "socher2013/corenlp", (80.2, 44.2)),
    Row("RNTN, MATLAB settings", "socher2013/matlab"),
    Row(
        "RNTN, weights averaged, tensor slowed",
        "socher2013/rntn",
        seeds=3,
        changes=("training.averaging=1", "model.options.pace=0.3"),
    ),
    Row("RNTN, tuned", "socher2013/rntn-tuned", seeds=3),
]
_REMARKS = [
    Row("RNTN: width 30, batches of 25", "socher2013/rntn", seeds=3),
    *(
        Row(
            f"width {width}",
            "socher2013/rntn",
            changes=(f"model.width={width}", f"words.width={width}"),
        )
        for width in (10, 45)
    ),
    *(
        Row(f"batches of {size}", "socher2013/rntn", changes=(f"training.batch_size={size}",))
        for size in (10, 100)
    ),
    Row("no tanh", "socher2013/rntn", changes=("model.options.tanh=false",)),
    Row("RNN", "socher2013/rnn"),
    Row("RNN, no tanh", "socher2013/rnn", changes=("model.options.tanh=false",)),
    Row("RNN, two layers", "socher2013/rnn", changes=("model.options.layers=2",)),
]
ROWS = _MODELS + _SETTINGS + _REMARKS
_COLUMNS = {
    "Five-class, all nodes": "all_nodes_five_class",
    "Five-class, root": "root_five_class",
    "Binary, all nodes": "all_nodes_binary",
    "Binary, root": "root_binary",
}


def write(page: Page, results: Results) -> None:
    def accuracies(arrays: Arrays) -> list[float | None]:
        return list(map(treebank_accuracies(arrays).get, _COLUMNS.values()))

    page.say(
        "## Accuracy", "Binary is P(3) + P(4) against P(0) + P(1), on nodes that are not neutral."
    )
    results_table(page, results, _MODELS + _SETTINGS, list(_COLUMNS), accuracies)
    _contrast_and_negation(page, results)

    first_seeds = {row.name: one.arrays["test"] for row in _MODELS for one in results[row][:1]}
    _without_prior(page, first_seeds)
    page.say("## Phrases by length", "The last length counts all longer phrases too.")
    phrases.label_shares(page, treebank("train"))
    phrases.accuracy_by_length(page, treebank("test"), first_seeds)
    page.say("The test phrases with each model's highest and lowest expected class:")
    phrases.extremes(page, treebank("test"), first_seeds)
    page.say("## Three remarks", "On widths and batches, on `tanh`, and on a second layer.")
    results_table(page, results, _REMARKS, list(_COLUMNS), accuracies)


def _without_prior(page: Page, models: Mapping[str, Floats]) -> None:
    gold, powers = Joined.of(treebank("test")), (0, 0.25, 0.5, 1)
    counts = 1 + np.bincount(Joined.of(treebank("train")).labels, minlength=len(LABELS))

    def cell(probabilities: Floats, power: float) -> str:
        found = tree_accuracies(probabilities / counts**power, gold, decide=likeliest)
        return f"{found['all_nodes_five_class']:.1f}, {found['root_five_class']:.1f}"

    page.say(
        "## The baselines and the neutral class",
        "Five-class accuracy on all nodes, then at the root, with each probability divided by its "
        "class's frequency to a power.",
    )
    page.table(
        ["Model", *(f"Power {power}" for power in powers), "Published"],
        (
            [
                row.name,
                *(cell(models[row.name], power) for power in powers),
                "{}, {}".format(*row.published),
            ]
            for row in _MODELS[:4]
        ),
    )


def _contrast_and_negation(page: Page, results: Results) -> None:
    contrasts = list(cases.contrasts(treebank("test")))
    negations = list(cases.negations(treebank("dev") + treebank("test")))
    praise, blame = cases.negation_sets(negations)

    def figures(arrays: Arrays) -> list[float | None]:
        both = np.concatenate([arrays["dev"], arrays["test"]])
        return [
            cases.share_right(contrasts, arrays["test"]),
            *cases.negation_figures(negations, both),
        ]

    page.say(
        "## Contrast and negation",
        f"The test set has {len(contrasts)} cases of “X but Y” (the paper: 131). Its negated "
        f"sentences were not released, so these are other ones, from dev and test: {len(praise)} "
        f"positive phrases that should turn negative, and {len(blame)} negative ones that should "
        "lose negative probability. A change is the mean one in positive probability, in points.",
    )
    shown = {
        replace(row, published=row.published[4:]): results[row]
        for row in _MODELS[2:] + _SETTINGS[-1:]
    }
    header = [
        "X but Y",
        "Negated positive",
        "Negated negative",
        "Change, positive",
        "Change, negative",
    ]
    results_table(page, shown, shown, header, figures)
