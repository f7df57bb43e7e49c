"""A paper's results as one Markdown page, with its figures beside it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from matplotlib.figure import Figure

from rootward.store.atomic import staged

_MARKUP = re.compile(r"[\\`*_|<\[$]")


class Page:
    def __init__(self, path: Path) -> None:
        self.path, self._blocks = path, list[str]()

    def say(self, *blocks: str) -> None:
        self._blocks += blocks

    def table(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        lines = (" | ".join(map(str, row)) for row in [header, ["---"] * len(header), *rows])
        self.say("\n".join(f"| {line} |" for line in lines))

    @contextmanager
    def figure(self, name: str, caption: str, panels: int = 1) -> Iterator[list[Any]]:
        """Axes side by side. One that has labelled curves gets a legend."""
        figure = Figure(figsize=(2 + 4.2 * panels, 3.8), layout="constrained")
        yield (axes := list(figure.subplots(1, panels, squeeze=False)[0]))
        for panel in axes:
            panel.spines[["top", "right"]].set_visible(False)
            if panel.get_legend_handles_labels()[0] and not panel.get_legend():
                panel.legend(fontsize="small", frameon=False)
        picture = f"{self.path.stem}-{name}.png"
        with staged(self.path.with_name(picture)) as draft:
            figure.savefig(draft, dpi=100, metadata={"Software": None})
        self.say(f"![{caption}]({picture})")

    def write(self) -> None:
        with staged(self.path) as draft:
            draft.write_text("\n\n".join(self._blocks) + "\n", encoding="utf-8")


def beside(ours: Sequence[float], published: float | None = None, digits: int = 1) -> str:
    """The mean over seeds, their standard deviation, and the paper's figure in brackets."""
    mean = f"{fmean(ours):.{digits}f}" if ours else "–"
    spread = f" ± {stdev(ours):.{digits}f}" if len(ours) > 1 else ""
    return mean + spread + ("" if published is None else f" ({published:.{digits}f})")


def quoted(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
