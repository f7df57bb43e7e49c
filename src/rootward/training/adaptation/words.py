"""Which of a user's words get vectors of their own."""

import re
from collections.abc import Sequence

from rootward.text.spelling import normalize

_PRIVATE = re.compile(r"@\w|\w\.\w\w|://|(?:\d\D?){4}|.{40}")  # addresses, handles, long numbers
_PART = re.compile(r"[^\W\d_]+")


def learnable_words(
    sentences: Sequence[Sequence[str]], vocabulary: Sequence[str], tied: set[str]
) -> list[str]:
    """Not names, nor what the model ties together for fairness, nor what must not be stored."""
    known = set(vocabulary)
    inside = {token for tokens in sentences for token in tokens[1:]}
    names = {normalize(one) for one in inside if one.istitle() and one.lower() not in inside}

    def is_learnable(word: str) -> bool:
        if word in known:
            return word not in tied
        return not (
            word in names or _PRIVATE.search(word) or tied.issuperset(_PART.findall(word) or [word])
        )

    tokens = dict.fromkeys(token for tokens in sentences for token in tokens)
    return list(filter(is_learnable, dict.fromkeys(map(normalize, tokens))))
