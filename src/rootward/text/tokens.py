"""Treebank-style tokens, for text as people type it.

Each pattern has one group, the token, so `split` gives gap, token, gap, …, gap. Only white space
and invisible characters fall in the gaps. Every scan is bounded or consumes what it passed, which
keeps the time linear.
"""

import re
from collections.abc import Sequence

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
_STEM = rf"""(?i:  # the first half of "dont", "cannot", "gonna" and the like
    (?:do|does|did|is|was|are|were|has|have|had|ca|wo|ai|could|would|should)(?=nt{WORD_END})
  | can(?=not{WORD_END}) | (?:gon|wan)(?=na{WORD_END}) | got(?=ta{WORD_END})
)"""
_PLAIN = r"[A-Za-z]++(?<![nN][tT])(?<!nnot|NNOT)(?<!nna|tta|NNA|TTA)"  # sure to hold no stem

TOKEN = re.compile(
    rf"""
    (?=[^{INVISIBLE}])(
        # The commonest cases come first, for speed alone.
        [A-Za-z][a-z]*+(?<![at])(?=[ ,]) | , | \.(?![.…]) | (?![xX]D){_PLAIN}(?=[ ,!?]|\Z)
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
      | [!?]++ | [.…]++ | -++ | \*++ | _++ | =++ | ~++ | \$++ | `` | '' | .[\u0300-\u036f]*+
    )
    """,
    re.VERBOSE,
)

# A no-break space stays inside a token, as in the Sentiment Treebank's "8 1/2".
SPACED_TOKEN = re.compile(rf"([^{INVISIBLE}](?:\xa0?[^{UNSHOWABLE}])*+)")

_MEANINGFUL = re.compile(rf"{ALNUM} | (?![‼⁉]){EMOJI} | {EMOTICON}", re.VERBOSE)


def is_bare_punctuation(tokens: Sequence[str]) -> bool:
    """Whether a sentence has no word, number, emoji or emoticon."""
    return not (tokens[0].isalnum() or any(map(_MEANINGFUL.search, tokens)))
