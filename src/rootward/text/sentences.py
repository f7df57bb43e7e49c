"""Cuts a text into sentences of tokens."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise
from typing import Literal, TypeAlias

from rootward.core.errors import InputError
from rootward.core.segments import Segments
from rootward.core.tree import MAX_TOKENS
from rootward.text.characters import EMOJI, EMOTICON, LINE_BREAKS
from rootward.text.tokens import SPACED_TOKEN, TITLES, TOKEN

Split: TypeAlias = Literal["auto", "lines", "none"]

_STOPS = ".!?…。！？"
_LINE_BREAK = re.compile(f"\r\n|[{LINE_BREAKS}]")
_POSSIBLE_END = re.compile(f"[{_STOPS}{LINE_BREAKS}](?!\\Z)")
_STOP = re.compile(f"[{_STOPS}]+")
_CLOSER = re.compile(r"""["'’”»*_)\]}]+""")
_TRAILER = re.compile(rf"[)\]}}”] | '' | -RRB- | {EMOJI} | {EMOTICON}", re.VERBOSE)
_TITLE = re.compile(rf"(?:{TITLES})\.")
_BULLET = re.compile(r"[-*•·‣▪–>]+|\d{1,2}")
_OPENERS = re.compile(
    "The|This|That|These|There|Then|They|It|I|We|You|He|She|My|Our|But|And|So|If|When|What|A|In"
)
_WRAPPED_LINE = 55  # a shorter line was ended on purpose, not by word wrap


def segment(text: str, split: Split = "auto", tokenized: bool = False) -> Segments:
    """Finds tokens, then sentences.

    `split` ends sentences where a reader would ("auto"), at line breaks only ("lines") or nowhere
    ("none"). `tokenized` text is cut at white space only. A sentence always ends after
    `MAX_TOKENS` tokens.
    """
    if split not in _SPLITTERS:
        raise InputError(f"split must be one of {', '.join(_SPLITTERS)}, not {split!r}")
    segments = Segments(text, (SPACED_TOKEN if tokenized else TOKEN).split(text))
    segments.bounds[1:1] = _SPLITTERS[split](segments)
    if len(segments.tokens) > MAX_TOKENS:
        cuts = (range(start, end, MAX_TOKENS) for start, end in pairwise(segments.bounds))
        segments.bounds = [*chain.from_iterable(cuts), len(segments.tokens)]
    return segments


def _line_starts(segments: Segments) -> Iterator[int]:
    tokens = range(1, len(segments.tokens))
    return (token for token in tokens if _LINE_BREAK.search(segments.gap_before(token)))


def _sentence_starts(segments: Segments) -> Iterator[int]:
    """The first token of every sentence but the first."""
    text, tokens, gap_before = segments.text, segments.tokens, segments.gap_before
    sentence_start = line_start = position = 0
    while mark := _POSSIBLE_END.search(text, position):
        offsets = segments.offsets
        # The first token that starts after the mark; offsets alternate between starts and ends.
        following = (bisect_left(offsets, mark.end()) + 1) // 2
        if following >= len(tokens):
            return
        ends = False
        if following > 0 and tokens[following - 1][-1] in _STOPS:
            stop = following - 1
            while following < len(tokens) and _trails(tokens[following], gap_before(following)):
                following += 1
            if following == len(tokens):
                return
            is_list_number = stop == sentence_start + 1 and _BULLET.fullmatch(tokens[stop - 1])
            ends = not is_list_number and _stop_ends(tokens[stop:following], tokens[following])
        if breaks := len(_LINE_BREAK.findall(gap_before(following))):
            width = offsets[2 * following] - line_start
            line_start = offsets[2 * following]
            if following > 0 and not ends:
                ends = breaks > 1 or _line_ends(tokens[following - 1], tokens[following], width)
        if ends:
            sentence_start = following
            yield following
        position = offsets[2 * following]


def _trails(token: str, gap: str) -> bool:
    """Whether a token after a stop still belongs to its sentence, as a closing quote does."""
    if token.isalpha() or _LINE_BREAK.search(gap):
        return False
    return bool(
        _STOP.match(token) or _TRAILER.fullmatch(token) or (not gap and _CLOSER.match(token))
    )


def _stop_ends(ending: list[str], following: str) -> bool:
    """Whether a stop, with what trails it, ends the sentence."""
    stop = ending[0]
    if following in (",", ";", ":"):
        return False
    if not _STOP.fullmatch(stop):  # an abbreviation
        ends_anyway = bool(_STOP.fullmatch(ending[-1]))
        return ends_anyway or (not _TITLE.fullmatch(stop) and bool(_OPENERS.fullmatch(following)))
    if ending[:2] == [".", "."] or stop.startswith(("..", "…")):
        return following[0].isupper() and following != "I"
    is_quoted = len(ending) > 1 and _CLOSER.fullmatch(ending[-1]) and stop != "."
    return not (is_quoted and following[0].islower())  # as in: "Why?" he asked.


def _line_ends(last: str, following: str, width: int) -> bool:
    """Whether a single line break, with no stop before it, ends the sentence."""
    return (width < _WRAPPED_LINE and last != ",") or bool(
        _BULLET.fullmatch(following) and not following.isdigit()
    )


_SPLITTERS: dict[Split, Callable[[Segments], Iterable[int]]] = {
    "auto": _sentence_starts,
    "lines": _line_starts,
    "none": lambda _: (),
}
