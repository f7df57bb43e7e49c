"""Short phrases with a sentiment, such as people search reviews for."""

from collections.abc import Iterable

from rootward.analyzer.analyzer import load
from rootward.text.function_words import says_something

_LENGTHS = range(3, 9)  # tokens


def opinions(texts: Iterable[str], count: int) -> list[str]:
    """Up to `count` different ones: from each text, the strongest, complaints first."""
    found: dict[str, None] = {}
    for document in load(threads=1).pipe(texts):
        every = (phrase for sentence in document.sentences for phrase in sentence.phrases)
        short = [one for one in every if len(one.words) in _LENGTHS and says_something(one.words)]
        if short:
            found[max(short, key=lambda phrase: max(phrase.score / 2, -phrase.score)).text] = None
        if len(found) == count:
            break
    return list(found)
