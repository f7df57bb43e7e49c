"""Reproduces a paper: trains what its rows need, then writes its page."""

from importlib import import_module
from pathlib import Path

from rootward.corpora.locations import locate
from rootward.experiments.examinations import examine
from rootward.experiments.page import Page
from rootward.experiments.runs import perform
from rootward.models.devices import find_device


def reproduce(
    name: str, folder: Path, cores: int, seeds: int | None, quick: bool, device: str
) -> Path:
    """Returns the page. A paper's module has a `TITLE`, its `DATA` and `ROWS`, and `write`."""
    find_device(device)
    paper = import_module(f"rootward.experiments.{name}")
    wanted = {row: row.runs(seeds or (1 if quick else None)) for row in paper.ROWS}
    runs = list(dict.fromkeys(run for row in wanted.values() for run in row))
    for source in paper.DATA:  # now, so that no two runs fetch it and no long run is in vain
        locate(source)
    done = perform(
        runs, examine, folder / ("quick-runs" if quick else "runs"), cores, quick, device
    )
    page = Page(folder / f"{name}{'-quick' * quick}.md")
    page.say(
        f"# {paper.TITLE}",
        f"Written by `rootward reproduce {name}`. A figure is on the test set, at the epoch that "
        "did best on dev. After ± comes the standard deviation over seeds, and in brackets the "
        "published figure.",
    )
    if quick:
        page.say("**Quick mode: the networks are hardly trained, so their figures mean nothing.**")
    paper.write(
        page, {row: [done[run] for run in own if run in done] for row, own in wanted.items()}
    )
    page.write()
    return page.path
