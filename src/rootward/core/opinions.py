"""Reads opinions off a sentence's tree: the phrases that carry them, and what they are about."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property, lru_cache

from rootward.core.errors import InputError
from rootward.core.phrase import Phrase

_ASIDES = frozenset(", ( ) - -- – — ... …".split())
_BREAKS = _ASIDES | set("; : & and but yet although though while whereas because except".split())
NOT_SPELLINGS = frozenset("not n't n’t nt".split())
_NOTS = NOT_SPELLINGS | {"never"}
# Words that reverse or suspend what follows them in their clause.
_REVERSERS = _NOTS | set(
    "no none nothing nobody nowhere neither nor without hardly barely "
    "scarcely rarely seldom less least lacks lacked lacking too wish if".split()
)
_LEAST_STRENGTH = 0.25  # a weaker score is no opinion
_LEAST_LEAN = 0.15
_KEPT_SHARE = 0.6  # of a phrase's score, for a part of it to stand in its place


class Opinions:
    """A sentence's tree, read beside its clause breaks and the reach of its negations.

    A *clause* here is the tokens between two breaks. The parser does not always make it one phrase,
    so it is read as its *pieces*: the largest phrases that hold no break.
    """

    def __init__(self, root: Phrase) -> None:
        self._root = root
        # Each token's clause. A break has a number of its own.
        self._clauses: list[int] = []
        # Whether each token is under a reverser, so that a phrase which started there would lie.
        self._is_reversed: list[bool] = []
        clause, reversed_, in_aside, previous = 0, False, False, ""
        for word in map(str.lower, root.words):
            # In "not, to my mind, good", the negation reaches over the aside.
            bounds_aside = word in _ASIDES and (in_aside or previous in _NOTS)
            in_aside, previous = in_aside ^ bounds_aside, word
            if (word in _BREAKS or word[0] in ".!?") and not bounds_aside:
                self._clauses.append(clause + 1)
                self._is_reversed.append(False)
                clause, reversed_ = clause + 2, False
            else:
                self._clauses.append(clause)
                self._is_reversed.append(reversed_)
                reversed_ = reversed_ or word in _REVERSERS

    @cached_property
    def pieces(self) -> list[Phrase]:
        """The pieces that hold an opinion, left to right."""
        found, pending = [], [self._root]
        while pending:
            phrase = pending.pop()
            is_whole = self._clauses[phrase.first] == self._clauses[phrase.last]
            if not is_whole and (parts := self._parts(phrase)):
                pending += reversed(parts)
            elif is_opinion(phrase):
                found.append(phrase)
            elif abs(score := phrase.score) >= _LEAST_LEAN:  # plain words may have diluted one
                pending += (part for part in self._parts(phrase)[::-1] if part.score * score > 0)
        return found

    def key_phrases(self) -> list[Phrase]:
        """Each piece's core; or the sentence's, if only the pieces together make an opinion."""
        pieces = self.pieces or [self._root] * (self._root.polarity != "neutral")
        return list(map(self.core, pieces))

    def core(self, phrase: Phrase) -> Phrase:
        """The smallest part of a phrase that carries its sentiment alone."""
        while True:
            score = phrase.score
            parts = (part for part in self._parts(phrase) if part.polarity != "neutral")
            carriers = [part for part in parts if part.score / score >= _KEPT_SHARE]
            if len(carriers) != 1:
                return phrase
            (phrase,) = carriers

    def clause_of(self, phrase: Phrase) -> range:
        """The tokens of the clauses that a phrase lies in."""
        return self._widened(phrase.first, phrase.last)

    def about(self, first: int, last: int) -> list[Phrase]:
        """What judges some tokens: their clause's pieces, or else the least opinion around them."""
        clause = self._widened(first, last)
        start = bisect_left(self.pieces, clause.start, key=lambda piece: piece.last)
        end = bisect_left(self.pieces, clause.stop, key=lambda piece: piece.first)
        if start < end:
            return self.pieces[start:end]
        chosen = phrase = self._root
        while inner := [p for p in self._parts(phrase) if p.first <= first and last <= p.last]:
            (phrase,) = inner
            chosen = phrase if is_opinion(phrase) else chosen
        return [chosen]

    def _widened(self, first: int, last: int) -> range:
        clauses = self._clauses
        return range(bisect_left(clauses, clauses[first]), bisect_right(clauses, clauses[last]))

    def _parts(self, phrase: Phrase) -> tuple[Phrase, ...]:
        """A phrase's children, unless that would part a word from its negation."""
        parts = phrase.children
        is_parted = any(self._is_reversed[p.first] for p in parts if p.first > phrase.first)
        return () if is_parted else parts


def is_opinion(phrase: Phrase) -> bool:
    return abs(phrase.score) >= _LEAST_STRENGTH and phrase.polarity != "neutral"


@lru_cache(maxsize=256)
def mention_pattern(*names: str) -> re.Pattern[str]:
    """Matches any of some names as whole words, in any case, singular or plural."""
    if not names or not all(name.strip() for name in names):
        raise InputError("a target needs a name")
    forms = {form for name in names for form in _numbers(name.strip().lower())}
    longest_first = sorted(forms, key=lambda form: (-len(form), form))
    choices = "|".join(r"[\s-]+".join(map(re.escape, form.split())) for form in longest_first)
    return re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)


def singular(word: str) -> str:
    """A lower-case noun without its regular plural ending."""
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "shes", "ches", "xes", "oes")) else word[:-1]


def _numbers(name: str) -> set[str]:
    """Every form of a name that shares its singular."""
    stem = singular(name)
    candidates = stem + "s", stem + "es", stem[:-1] + "ies"
    return {name, stem, name + "s", *(form for form in candidates if singular(form) == stem)}
