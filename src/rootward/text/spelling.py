"""From a token as typed to the words and pieces that a vocabulary may hold."""

import re
import unicodedata
from collections.abc import Container, Iterator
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
UNKNOWN = ""  # the word of a token that nothing stands for
NAME = "john"  # the word of a name that the vocabulary lacks
# The endings of words for who someone is: "tuvaluan", "hemiplegic", "omnisexual".
_PEOPLE = re.compile(r"(?:sexual|gender|romantic|(?<!ast)ic|iac|[eiu]an|ese|ist)s?$")
_VOWELS = "aeiou"
_LOOSE_LENGTH = 6  # a shorter word is one letter from too many others
_PIECE_LENGTHS = (3, 4, 5)
_LONGEST_WORD = 40

# What an emoticon's mouth says, as an emoji.
_MOODS = dict.fromkeys(")]d^p", "😊") | dict.fromkeys("3*", "😘")
_MOODS |= dict.fromkeys("([t<", "😞") | dict.fromkeys("/\\|-", "😕")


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
    if word.isalpha():
        known = _corrected(_unstretched(word, vocabulary), vocabulary)
        is_someone = not known and NAME in vocabulary and (token.istitle() or _PEOPLE.search(word))
        return [known or (NAME if is_someone else word)]
    if _ADDRESS.match(word):
        return ["website"]
    if _EMOTICON.fullmatch(word):
        return stand_ins("💔" if word.startswith("</") else _MOODS.get(word[-1], "😮"), vocabulary)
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


def _corrected(word: str, vocabulary: Container[str]) -> str | None:
    """A known word that is at most one common slip away."""
    if word in vocabulary:
        return word
    slips = _slips(word) if 3 < len(word) < _LONGEST_WORD else ()
    return next(filter(vocabulary.__contains__, slips), None)


def _slips(word: str) -> Iterator[str]:
    """The likelier first: a double letter, a swap, a wrong or lost vowel, a stray letter."""
    cuts = [(word[:at], word[at:]) for at in range(1, len(word))]
    yield from [
        head + rest[1:] if head[-1] == rest[0] else f"{head}{rest[0]}{rest}" for head, rest in cuts
    ]
    yield from [f"{head}{rest[1]}{rest[0]}{rest[2:]}" for head, rest in cuts[:-1]]
    if len(word) >= _LOOSE_LENGTH:
        ends = [(head, rest[rest[0] in _VOWELS :]) for head, rest in cuts]
        yield from [f"{head}{vowel}{rest}" for head, rest in ends for vowel in _VOWELS]
        yield from [head + rest[1:] for head, rest in cuts]


def pieces(word: str) -> list[str]:
    """A word's character n-grams, with its edges marked."""
    marked = f"<{word[:_LONGEST_WORD]}>"
    return list(map(marked.__getitem__, _piece_slices(len(marked))))


@cache
def _piece_slices(length: int) -> list[slice]:
    return [slice(at, at + size) for size in _PIECE_LENGTHS for at in range(length - size + 1)]
