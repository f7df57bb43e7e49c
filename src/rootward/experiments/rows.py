"""A row of a paper's table: a recipe, its seeds, and the figures that were published."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from rootward.core.tree import Joined, node_depths
from rootward.evaluation.metrics import likeliest, tree_accuracies
from rootward.experiments.page import Page, beside
from rootward.experiments.runs import Arrays, Result, Run


@dataclass(frozen=True)
class Row:
    name: str
    recipe: str
    published: tuple[float | None, ...] = ()
    seeds: int = 1
    changes: tuple[str, ...] = ()

    def runs(self, seeds: int | None) -> list[Run]:
        return [Run(self.recipe, self.changes, seed + 1) for seed in range(seeds or self.seeds)]

    @property
    def command(self) -> str:
        """What follows ``rootward train``."""
        return f"`{' --set '.join([self.recipe, *self.changes])}`"


Results: TypeAlias = Mapping[Row, Sequence[Result]]  # of the seeds that finished
Measure: TypeAlias = Callable[[Arrays], Sequence[float | None]]


def results_table(
    page: Page,
    results: Results,
    rows: Iterable[Row],
    header: Sequence[str],
    measure: Measure,
    digits: int = 1,
) -> None:
    """`measure` gives a run's figure for each column."""

    def cells(row: Row) -> list[str]:
        if results[row] and not any(result.arrays for result in results[row]):
            return ["diverged"] + [""] * (len(header) - 1)
        seeds = [measure(result.arrays) for result in results[row] if result.arrays]
        published = dict(enumerate(row.published))
        columns = ([figures[at] for figures in seeds] for at in range(len(header)))
        return [
            beside([one for one in column if one is not None], published.get(at), digits)
            for at, column in enumerate(columns)
        ]

    page.table(["Model", *header, "Recipe"], ([row.name, *cells(row), row.command] for row in rows))


def treebank_accuracies(arrays: Arrays) -> dict[str, float]:
    """As in the papers, a node's class is simply its likeliest."""
    sizes = arrays["test_sizes"]
    gold = Joined([], sizes, arrays["test_labels"], sizes[node_depths(sizes) == 0].tolist())
    return tree_accuracies(arrays["test"], gold, decide=likeliest)
