"""Treebank-style tokens, for text as people type it.

Only white space and invisible characters fall between tokens. Every scan is bounded or consumes
what it passed, which keeps the time linear.
"""

import re
from collections.abc import Sequence
from itertools import product

from rootward.core.segments import Segments
from rootward.text.characters import (
    ACCENTS,
    ALNUM,
    EMAIL,
    EMOJI,
    EMOTICON,
    HOST,
    INVISIBLE,
    UNSHOWABLE,
    URL,
    WORD_END,
)

# Abbreviations that never end a sentence, and those that may.
TITLES = r"Mrs?|Ms|Mx|Drs?|Prof|Rev|Gen|Sen|Rep|Gov|Lt|Col|Sgt|Capt|Mt|[Vv]s|cf|e\.g|i\.e|P\.S"
_ABBREVIATION = rf"""(?:
    {TITLES} | St|Jr|Sr|Inc|Ltd|Co|Corp|Bros|Ave|Blvd|Rd|Dept|Ph\.D|etc|approx|esp|ext|incl
  | oz|lbs?|ft|Jan|Feb|Apr|Aug|Sept?|Oct|Nov|Dec|Calif|Fla
  | No(?=\.[ ]?\d) | (?<!\S)[A-HJ-Z](?=\.[ ][A-Z])
)\.(?!\.)"""
_DOMAINS = "com|org|net|edu|gov|io|co|uk|ca|au|ly|tv|info|html?|pdf|docx?|xlsx?|txt|jpe?g|png|exe"

_APOSTROPHE = "['’‘`´ʼ]"
_CLITIC = rf"(?i:n{_APOSTROPHE}t|{_APOSTROPHE}(?:s|re|ve|ll|d|m)){WORD_END}"
# Two words that are typed as one, by the second: "dont", "cannot", "gonna".
_FUSED = {
    "nt": "do|does|did|is|was|are|were|has|have|had|ca|wo|ai|could|would|should",
    "not": "can",
    "na": "gon|wan",
    "ta": "got",
}
_STEM = "|".join(f"(?i:(?:{stems})(?={ending}{WORD_END}))" for ending, stems in _FUSED.items())
_PLAIN = r"[A-Za-z]++(?<![nN][tT])(?<!nnot|NNOT)(?<!nna|tta|NNA|TTA)"  # sure to hold no stem

_TOKEN = rf"""(?:
        # The commonest cases come first, for speed alone.
        , | \.(?![.…]) | ['’]s(?=[ ]) | ["“”(](?=[ A-Za-z]) | [!?]++
      | (?![xX]D){_PLAIN}(?=[ ,!?)"]|\Z|['’]s[ ]) | [a-z]{{7,}}+(?=\.(?:[ ]|\Z))(?<![at])
      | {_ABBREVIATION} | (?![xX]D){_PLAIN}(?=\.(?:\s|\Z))

      | {URL} | {EMOTICON} | {EMOJI} | {EMAIL} | {HOST}(?:{_DOMAINS}){WORD_END}(?:/[\w/-]*+)?
      | [@\#]{ALNUM}[\w{ACCENTS}]*+
      | (?:[A-Za-z]\.){{2,9}}+{WORD_END} | [A-Z](?:\.[A-Z]){{1,9}}+{WORD_END}
      | {_CLITIC} | {_STEM} | {_APOSTROPHE}(?:\d\ds|em|til){WORD_END}
      | (?i:(?:w/o|b/c|and/or){WORD_END}|w/(?!\w{{2}}))
        # Hyphens, apostrophes and the marks inside numbers hold a word together, up to a clitic.
      | {ALNUM}(?:(?!{_CLITIC})(?:
            [\w{ACCENTS}]
          | (?:[-‐‑&\xad\u200c\u200d]|\*{{1,4}}+|{_APOSTROPHE})(?={ALNUM})
          | (?<=\d)[.,:/](?=\d)
        ))*+
      | [.…]++ | -++ | \*++ | _++ | =++ | ~++ | \$++ | `` | '' | .[\u0300-\u036f]*+
)"""
_VISIBLE = f"(?=[^{INVISIBLE}])"
_RUN = re.compile(rf"{_VISIBLE}((?:[A-Za-z ]*[ ]{_VISIBLE}|){_TOKEN})", re.VERBOSE)
# What plain words and single spaces would misread: two spaces, or a fused word in any case.
_MISREAD = {""} | {
    "".join(letters)
    for ending, stems in _FUSED.items()
    for word in (stem + ending for stem in stems.split("|"))
    for letters in product(*zip(word, word.upper(), strict=True))
}

# A no-break space stays inside a token, as in the Sentiment Treebank's "8 1/2".
_SPACED_TOKEN = re.compile(rf"([^{INVISIBLE}](?:\xa0?[^{UNSHOWABLE}])*+)")

_MEANINGFUL = re.compile(rf"{ALNUM} | (?![‼⁉]){EMOJI} | {EMOTICON}", re.VERBOSE)


def tokenize(text: str, spaced: bool = False) -> Segments:
    """A text as one sentence. `spaced` text is cut at white space only.

    A match takes a token with all the plain words before it, which is quicker than one each.
    """
    if spaced:
        return Segments(text, _SPACED_TOKEN.split(text))
    segments = Segments(text, _RUN.split(text))
    if _MISREAD.isdisjoint(segments.tokens):
        return segments
    return Segments(text, re.split(f"{_VISIBLE}({_TOKEN})", text, flags=re.VERBOSE))


def is_bare_punctuation(tokens: Sequence[str]) -> bool:
    """Whether a sentence has no word, number, emoji or emoticon."""
    return not any(map(_MEANINGFUL.search, tokens))
