"""Gao, Zuo, Wang and Wang (2018): the C-RNN on SST-5 and Web Snippets."""

from collections.abc import Iterator
from statistics import fmean

from rootward.corpora.labelled import read_layout
from rootward.corpora.locations import locate
from rootward.experiments.page import Page, beside
from rootward.experiments.rows import Results, Row, results_table
from rootward.experiments.runs import Arrays

TITLE = "Gao, Zuo, Wang and Wang 2018: C-RNN"
DATA = "sst/train", "sst/dev", "sst/test", "web-snippets/train", "web-snippets/test", "glove"

_RECIPES = {"SST-5": "gao2018/sst5", "Web Snippets": "gao2018/web-snippets"}
_MAIN = [
    Row("SST-5, word2vec", "gao2018/sst5"),
    Row("SST-5, tuned", "gao2018/sst5-tuned", (48.3,), seeds=3),
    Row("Web Snippets, word2vec", "gao2018/web-snippets"),
    Row("Web Snippets, tuned", "gao2018/web-snippets-tuned", (85.5,), seeds=3),
]
# A setting's values, and the recipes' own one among them.
_STUDIES = {
    "K": ("model.filters", (0, 10, 50, 150), 50),
    "q": ("model.sparsity", (0, 0.1, 1, 10), 0),
}
_STUDY_ROWS = {
    (study, corpus): [
        Row(f"{value:g}", recipe, changes=() if value == usual else (f"{setting}={value}",))
        for value in values
    ]
    for study, (setting, values, usual) in _STUDIES.items()
    for corpus, recipe in _RECIPES.items()
}
ROWS = _MAIN + [row for rows in _STUDY_ROWS.values() for row in rows]


def write(page: Page, results: Results) -> None:
    page.say("## Corpora")
    page.table(["Corpus", "Classes", "Mean words", "Texts", "Vocabulary", "Test texts"], _corpora())
    page.say(
        "## Accuracy",
        "The paper's own figures are not at hand. In brackets are those to beat: CharSCNN's on "
        "SST-5, and on Web Snippets a little above the topic models'.",
    )
    results_table(page, results, _MAIN, ["Accuracy"], lambda arrays: [_accuracy(arrays)])

    errors = {
        key: [[100 - _accuracy(result.arrays) for result in results[row]] for row in rows]
        for key, rows in _STUDY_ROWS.items()
    }
    page.say(
        "## Filters and sparsity",
        "Error in percent, with word2vec. With K = 0 the words are plain vectors, and otherwise "
        "extended ones.",
    )
    with page.figure("studies", "Error against K and against q", panels=2) as panels:
        for axes, (study, (setting, values, _)) in zip(panels, _STUDIES.items(), strict=True):
            names = [f"{value:g}" for value in values]
            for corpus in _RECIPES:
                axes.plot(names, list(map(fmean, errors[study, corpus])), "o-", label=corpus)
            axes.set(xlabel=study, ylabel="error, %")
            rows = ([corpus, *map(beside, errors[study, corpus])] for corpus in _RECIPES)
            page.table([f"{study} (`{setting}`)", *names], rows)


def _accuracy(arrays: Arrays) -> float:
    return 100 * float((arrays["test"].argmax(axis=1) == arrays["test_labels"]).mean())


def _corpora() -> Iterator[list[str]]:
    trees = [read_layout(locate(f"sst/{split}"), "trees") for split in ("train", "dev", "test")]
    lines = [
        read_layout(locate(f"web-snippets/{split}"), "last-word") for split in ("train", "test")
    ]
    for name, splits in zip(_RECIPES, (trees, lines), strict=True):
        texts = [one.text.lower().split(" ") for split in splits for one in split]
        counts = len(texts), len({word for text in texts for word in text}), len(splits[-1])
        classes = len({one.label for one in splits[0]})
        yield [name, str(classes), f"{fmean(map(len, texts)):.1f}", *(f"{n:,}" for n in counts)]
