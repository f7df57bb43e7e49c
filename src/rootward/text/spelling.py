"""From a token as typed to the words and pieces that a vocabulary may hold."""

import re
import unicodedata
from collections.abc import Container
from functools import cache
from itertools import islice, product

from rootward.text.characters import EMAIL, EMOJI_STYLES, EMOTICON, URL

_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("’‘`ʼ", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("–—―", "--")
    | {"‐": "-"}
)
_TREEBANK_FORMS = {"''": '"', "-lrb-": "(", "-rrb-": ")", "nt": "n't"}
_DECORATION = re.compile(rf"[\u0300-\u036f\xad\u200c\u200d\u20e3{EMOJI_STYLES}]|\\(?=[/*])")
_ADDRESS = re.compile(rf"{URL} | {EMAIL}", re.VERBOSE)
_EMOTICON = re.compile(EMOTICON, re.VERBOSE | re.IGNORECASE)
_STRETCH = re.compile(r"(\D)\1{2,}")
_PART = re.compile(r"[^\W\d_]+|\d+")
# Tokens that vocabularies lack, yet so common that a lexicon resolves them once, when it loads.
TYPED_MARKS = "’ ‘ “ ” … – — n’t ’s ’m ’re ’ve ’ll ’d nt !! !!! !!!! ?? ??? ?! .. ....".split()
_PIECE_LENGTHS = (3, 4, 5)
_LONGEST_WORD = 40

# What an emoticon's mouth says, as a word.
_MOODS = {")": "happy", "]": "happy", "d": "happy", "^": "happy", "3": "love", "*": "love"}
_MOODS |= {"(": "sad", "[": "sad", "t": "sad", "/": "meh", "\\": "meh", "|": "meh", "-": "meh"}


def normalize(token: str) -> str:
    """The form that vocabularies list: lower case, with plain quotes and no accents."""
    if not token.isascii() or "`" in token or "\\" in token:
        token = unicodedata.normalize("NFKD", token.replace("´", "'"))
        token = _DECORATION.sub("", token).translate(_PLAIN_MARKS) or token
    token = token.lower()
    return _TREEBANK_FORMS.get(token, token)


def stand_ins(token: str, vocabulary: Container[str]) -> list[str]:
    """The words that best stand for a token; `pieces` serves for those still unknown."""
    word = normalize(token)
    if word in vocabulary:
        return [word]
    if word[0] == "@":
        return ["someone"]
    if (plain := word.removeprefix("#")).isalpha():
        return [_unstretched(plain, vocabulary)]
    if _ADDRESS.match(word):
        return ["website"]
    if _EMOTICON.fullmatch(word):
        return ["heartbroken" if word.startswith("</") else _MOODS.get(word[-1], "face")]
    if parts := _PART.findall(word):
        return [_unstretched(part, vocabulary) for part in parts[:_LONGEST_WORD]]
    # Marks stand for themselves, and emoji for their Unicode names.
    marks = dict.fromkeys(word)
    names = (mark if mark in vocabulary else unicodedata.name(mark, "").lower() for mark in marks)
    return " ".join(names).split()


def _unstretched(word: str, vocabulary: Container[str]) -> str:
    """A known spelling of "sooo" or "gooood", with two or one of each stretched letter."""
    if word in vocabulary or len(parts := _STRETCH.split(word[:_LONGEST_WORD])) == 1:
        return word
    choices = [(2 * part, part) if index % 2 else (part,) for index, part in enumerate(parts)]
    spellings = map("".join, islice(product(*choices), 16))
    return next(filter(vocabulary.__contains__, spellings), word)


def pieces(word: str) -> list[str]:
    """A word's character n-grams, with its edges marked."""
    marked = f"<{word[:_LONGEST_WORD]}>"
    return list(map(marked.__getitem__, _piece_slices(len(marked))))


@cache
def _piece_slices(length: int) -> list[slice]:
    return [slice(at, at + size) for size in _PIECE_LENGTHS for at in range(length - size + 1)]
