"""Patterns for the kinds of character and mark that text holds. All are for `re.VERBOSE`.

The standard `re` has no Unicode properties, so ranges are spelled out. It finds tokens twice as
fast as `regex`, which has them.
"""

# The insides of character classes.
LINE_BREAKS = r"\n\r\v\f\x85\u2028\u2029"
UNSHOWABLE = (
    r"\s\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff"
)
INVISIBLE = rf"{UNSHOWABLE}\xad\u200b-\u200d\u2060-\u2064\ufe0e\ufe0f\ufeff"
ACCENTS = (  # combining marks: Latin, Cyrillic, Hebrew, Arabic, Indic, Thai and kana
    r"\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e3a"
    r"\u0e47-\u0e4e\u1ab0-\u1aff\u1dc0-\u1dff\u3099\u309a"
)
PICTURES = (
    r"©®‼⁉™\u2190-\u21aa\u231a-\u23ff\u25a0-\u27bf\u2934\u2935\u2b00-\u2b55\u3030\u303d\u3297\u3299"
    r"\U0001f000-\U0001faff"
)
EMOJI_STYLES = (
    r"\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"  # colour, skin tone, region
)

ALNUM = r"[^\W_]"
WORD_END = rf"(?!{ALNUM})"

_PICTURE = rf"[{PICTURES}][{EMOJI_STYLES}]*+"
EMOJI = rf"""(?:
    [\U0001f1e6-\U0001f1ff]{{2}}  # a flag
  | {_PICTURE}(?:\u200d{_PICTURE})*+
  | [0-9\#*]\ufe0f?\u20e3  # a keycap
)"""
EMOTICON = rf"""(?:
    >?[:;=]['’]?[-^]?(?:\)++|\(++|D++|[\]\[/\\|*pPoO]) | </?3++ | [xX]D++
  | \^[_.-]*+\^ | -_++- | >[_.]< | [oO]_[oO0] | T_T
){WORD_END}"""

_IN_URL = rf"""[^{INVISIBLE}{PICTURES}.,;:!?'()\[\]<>"“”’…]"""
URL = rf"""(?i:https?://|www\.)(?:[.,;:!?']{{0,4}}+(?:{_IN_URL}|\({_IN_URL}{{0,99}}+\)))++"""
HOST = r"(?:[A-Za-z0-9-]{1,40}+\.){1,4}"
EMAIL = rf"[A-Za-z0-9][\w.+-]{{0,63}}+@{HOST}[A-Za-z]{{2,12}}+"
