"""Adds up readings. Memory grows with the number of different remarks, not of reviews."""

import heapq
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from rootward.report.remarks import Reading, Remark

SCORE_BINS = 20
_EXAMPLES = 3
_CONTEXT = 130  # characters shown on each side of a remark


@dataclass(slots=True)
class Tally:
    """Some reviews' labels and mean score."""

    labels: Counter[str] = field(default_factory=Counter)
    total: float = 0.0

    def add(self, score: float, label: str) -> None:
        self.labels[label] += 1
        self.total += score

    def merge(self, other: "Tally") -> None:
        self.labels += other.labels
        self.total += other.total

    @property
    def count(self) -> int:
        return self.labels.total()

    @property
    def mean(self) -> float:
        return self.total / self.count


class Example(NamedTuple):
    merit: float
    before: str
    remark: str
    after: str
    row: int


@dataclass(slots=True)
class Theme:
    """The remarks of one side about one thing, each review counted once."""

    reviews: int = 0
    wordings: Counter[str] = field(default_factory=Counter)
    examples: list[Example] = field(default_factory=list)

    def add(self, remark: Remark, review_score: float, text: str, row: int) -> None:
        self.reviews += 1
        self.wordings[remark.wording] += 1
        # A good example is strong, agrees with its review, and is worded as many others are.
        usual = self.wordings[remark.wording] / self.reviews
        merit = min(remark.score * review_score, 0.3) + min(usual, 0.05) * min(self.reviews, 20) / 5
        if len(self.examples) == _EXAMPLES and merit <= self.examples[0].merit:
            return
        said = text[remark.start : remark.end]
        if all(said.lower() != example.remark.lower() for example in self.examples):
            before, after = (
                text[: remark.start][-_CONTEXT - 1 :],
                text[remark.end :][: _CONTEXT + 1],
            )
            before = "… " + before.partition(" ")[2] if len(before) > _CONTEXT else before
            after = after.rpartition(" ")[0] + " …" if len(after) > _CONTEXT else after
            keep = heapq.heappush if len(self.examples) < _EXAMPLES else heapq.heappushpop
            keep(self.examples, Example(merit, before, said, after, row))


class Findings:
    def __init__(self, targets: list[str]) -> None:
        self.overall, self.skipped = Tally(), Counter[str]()
        self.histogram = [0] * SCORE_BINS
        # By side (True for praise), then by topic; or by wording, for remarks with no topic.
        self.topics: dict[bool, dict[str, Theme]] = defaultdict(lambda: defaultdict(Theme))
        self.general: dict[bool, Counter[str]] = defaultdict(Counter)
        self.targets = {name: Tally() for name in targets}
        self.groups: dict[str, Tally] = defaultdict(Tally)
        self.days: dict[str, Tally] = defaultdict(Tally)

    def add(self, reading: Reading, text: str, row: int, group: str, day: str) -> None:
        if (score := reading.score) is None:
            self.skipped[reading.label] += 1
            return
        for tally in self.overall, self.groups[group], self.days[day]:
            tally.add(score, reading.label)
        self.histogram[min(int((score + 1) / 2 * SCORE_BINS), SCORE_BINS - 1)] += 1
        for tally, opinion in zip(self.targets.values(), reading.targets, strict=True):
            if opinion:
                tally.add(*opinion)
        distinct = {
            (r.score > 0, r.topic, "" if r.topic else r.wording): r for r in reading.remarks
        }
        for (is_praise, topic, wording), remark in distinct.items():
            if topic:
                self.topics[is_praise][topic].add(remark, score, text, row)
            else:
                self.general[is_praise][wording] += 1
