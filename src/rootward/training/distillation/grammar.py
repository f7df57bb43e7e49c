"""Sentences of known polarity, drawn from the grammar in ``recipes/english/grammar``."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

from rootward.text.sentences import segment
from rootward.training.lessons import POLARITY_TARGETS, Lesson
from rootward.training.recipe import BUILT_IN

GRAMMAR = BUILT_IN / "english" / "grammar"
_REAL_RULES = {"negative": "real-", "neutral": "real0", "positive": "real+"}
_SHARES = {"negative": 0.39, "neutral": 0.24, "positive": 0.37}
_INNERMOST = re.compile(r"\{([^{}]*)\}")
_STOP_BEFORE_MORE = re.compile(r"[.!]+(?= (?:but|yet|however)\b)")


def read_rules(paths: Iterable[Path]) -> dict[str, list[str]]:
    """The choices of each "[name]" in the files."""
    rules: dict[str, list[str]] = {}
    for path in paths:
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                choices = rules.setdefault(line.strip("[]"), [])
            elif line and not line.startswith("#"):
                choices += line.split(" | ")
    return rules


def generate(
    count: int, seed: int, real: Mapping[str, Sequence[str]] | None = None
) -> Iterator[Lesson]:
    """`real` holds people's own sentences by polarity, for contrasts and emoji to build on."""
    rules, draw = read_rules(sorted(GRAMMAR.glob("*.txt"))), Random(seed)
    for polarity, sentences in (real or {}).items():
        usable = [text for text in sentences if "{" not in text and "}" not in text]
        made = rules[_REAL_RULES[polarity]]
        rules[_REAL_RULES[polarity]] = usable + made * (len(usable) // (2 * len(made)) + 1)

    def choose(group: re.Match[str]) -> str:
        is_call = group[1].strip() and "/" not in group[1]
        return draw.choice(rules[group[1]] if is_call else group[1].split("/"))

    for polarity in draw.choices(list(_SHARES), list(_SHARES.values()), k=count):
        text = f"{{{polarity}}}"
        while "{" in text:
            text = _INNERMOST.sub(choose, text)
        text = _STOP_BEFORE_MORE.sub(",", text.strip())
        text = text[:1].upper() + text[1:] if draw.random() < 0.8 else text
        yield Lesson.of_sentence(segment(text).tokens, POLARITY_TARGETS[polarity])
