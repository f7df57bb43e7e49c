"""A table's labels, however they were typed, as targets over the five classes."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np

from rootward.core.arrays import Floats
from rootward.core.errors import InputError
from rootward.core.sentiment import LABELS
from rootward.training.lessons import CLASS_TARGETS, POLARITY_TARGETS

Scale: TypeAlias = tuple[float, float]  # the worst rating and the best

_MISSING = {"", "na", "n/a", "nan", "none", "null", "-", "?"}
_SHORT_FORMS = {"neg": "negative", "neu": "neutral", "pos": "positive", "mixed": "neutral"}
_SHORT_FORMS |= {"bad": "negative", "good": "positive", "false": "negative", "true": "positive"}
_CLASSES = {label.replace(" ", ""): CLASS_TARGETS[index] for index, label in enumerate(LABELS)}
_NUMBER = re.compile(
    r"([-+]?\d+(?:[.,]\d+)?(?:e[-+]?\d\d?)?)(?:\s*(?:/|out of|of)\s*(\d+))?\s*(stars?|★|\*)?"
)
_STARS = re.compile(r"([★⭐*]{1,5})☆*")
_STAR_COLUMN = re.compile("star|rating", re.IGNORECASE)


def read_labels(cells: Sequence[str], column: str, scale: Scale | None) -> list[Floats | None]:
    """Each cell's target, or None if it is blank."""
    typed = {
        cell: cell.casefold().replace("−", "-").replace("\ufe0f", "").strip() for cell in cells
    }
    numbers, words = dict[str, float](), dict[str, str]()
    for cell, plain in typed.items():
        word = re.sub(r"[\s_.-]", "", plain)
        if stars := _STARS.fullmatch(plain):
            numbers[cell], scale = len(stars[1]), scale or (1, 5)
        elif number := _NUMBER.fullmatch(plain):
            numbers[cell] = float(number[1].replace(",", "."))
            scale = scale or ((1, int(number[2] or 5)) if number[2] or number[3] else None)
        elif (word := _SHORT_FORMS.get(word, word)) in _CLASSES:
            words[cell] = word
        elif plain not in _MISSING:
            raise InputError(
                f"the column {column!r} holds {cell[:40]!r} in data row {cells.index(cell) + 1}: a "
                f"label is a number or one of: {', '.join(LABELS)}"
            )
    # Beside "very positive", "positive" is one class. Without it, "positive" may be either.
    meanings = _CLASSES if any("very" in word for word in words.values()) else POLARITY_TARGETS
    targets = {cell: meanings[word] for cell, word in words.items()}
    if numbers:
        scale = scale or _scale_of([numbers[cell] for cell in cells if cell in numbers], column)
        targets |= _rating_targets(numbers, column, scale)
    return list(map(targets.get, cells))


def _scale_of(ratings: list[float], column: str) -> Scale:
    low, high = min(ratings), max(ratings)
    if low >= 1 and (high == 5 or (high < 5 and _STAR_COLUMN.search(column))):
        return 1, 5
    if low >= 0 and high <= 10 and np.quantile(ratings, 0.8, method="lower") > 5:  # no stray value
        return min(int(low), 1), 10
    if (low, high) in ((0, 1), (0, 4), (-1, 1), (-2, 2)) or set(ratings) == {0, 1, 2}:
        return low, high
    if -1 < low < 0 < high <= 1:
        return -1, 1
    raise InputError(
        f"the column {column!r} runs from {low:g} to {high:g}, which fits more than one scale: "
        "give its worst and best possible rating, as in --scale 1 5"
    )


def _rating_targets(ratings: Mapping[str, float], column: str, scale: Scale) -> dict[str, Floats]:
    """Two or three steps are polarities. On any other scale, a rating may lie between classes."""
    worst, best = scale
    if worst == best:
        raise InputError("a scale's worst and best rating must differ")
    places = {cell: 4 * (rating - worst) / (best - worst) for cell, rating in ratings.items()}
    if outside := [cell for cell, place in places.items() if not 0 <= place <= 4]:
        raise InputError(
            f"the column {column!r} holds {outside[0]!r}, outside the scale from {worst:g} to "
            f"{best:g}: give the right one with --scale"
        )
    if abs(best - worst) <= 2 and set(places.values()) <= {0, 2, 4}:
        sides = list(POLARITY_TARGETS.values())
        return {cell: sides[int(place) // 2] for cell, place in places.items()}
    classes = np.arange(len(LABELS), dtype=np.float32)
    return {cell: (1 - np.abs(classes - place)).clip(min=0) for cell, place in places.items()}
