"""Words in any language, for classifiers. A script without spaces goes letter by letter."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

import numpy as np

from rootward.core.arrays import Ints, distinct
from rootward.text.characters import ACCENTS
from rootward.text.spelling import normalize

_UNSPACED = (  # Thai, Lao, Burmese, Khmer, kana and Chinese characters
    r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
    r"\U00020000-\U0003ffff"
)
_LETTER = rf"[^\W{_UNSPACED}]"
_WORD = re.compile(
    rf"{_LETTER}++(?:[{ACCENTS}\u200c]++{_LETTER}*+|['’]{_LETTER}++)*+|\S[{ACCENTS}]*+"
)
_SAME_LETTERS = {"ي": "ی", "ك": "ک", "’": "'"}  # keyboards differ in these


class Words:
    """The words of many texts, laid end to end. A text with none gets an empty one.

    Attributes:
        distinct: each word once, as typed.
        ids: [words] each word's place in `distinct`.
        lengths: [texts]
    """

    def __init__(self, texts: Iterable[str]) -> None:
        found = [_WORD.findall(text) or [""] for text in texts]
        self.distinct, self.ids = distinct(list(chain.from_iterable(found)))
        self.lengths: Ints = np.fromiter(map(len, found), np.intp, len(found))

    @cached_property
    def owners(self) -> Ints:
        """[words] the text of each."""
        return np.arange(len(self.lengths)).repeat(self.lengths)

    @cached_property
    def starts(self) -> Ints:
        """[texts] the first word of each."""
        starts: Ints = self.lengths.cumsum() - self.lengths
        return starts

    @cached_property
    def spellings(self) -> list[str]:
        """`distinct` in lower case, with accents and the parts of Korean syllables as letters."""
        joined = unicodedata.normalize("NFKD", "\n".join(self.distinct)).casefold()
        for letter, same in _SAME_LETTERS.items():
            joined = joined.replace(letter, same)
        return joined.split("\n")

    @cached_property
    def forms(self) -> list[str]:
        """`distinct`, as vocabularies list words."""
        return list(map(normalize, self.distinct))


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
