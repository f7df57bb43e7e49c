"""Cuts a text into sentences of tokens."""

import re
from collections.abc import Callable
from itertools import accumulate, chain, pairwise
from typing import Literal, TypeAlias

from rootward.core.errors import InputError
from rootward.core.segments import Segments
from rootward.core.tree import MAX_TOKENS
from rootward.text.characters import EMOJI, EMOTICON, LINE_BREAKS
from rootward.text.tokens import TITLES, tokenize

Split: TypeAlias = Literal["auto", "lines", "none"]

_STOPS = ".!?…。！？"
_LINE_BREAK = re.compile(f"\r\n|[{LINE_BREAKS}]")
_STOP = re.compile(f"[{_STOPS}]+")
_CLOSER = re.compile(r"""["'’”»*_)\]}]+""")
_TRAILER = re.compile(rf"[)\]}}”] | '' | -RRB- | {EMOJI} | {EMOTICON}", re.VERBOSE)
_TITLE = re.compile(rf"(?:{TITLES})\.")
_is_bullet = re.compile(r"[-*•·‣▪–>]+|\d{1,2}").fullmatch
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
    segments = tokenize(text, tokenized)
    if len(segments.runs) > 3:
        segments.bounds[1:1] = _SPLITTERS[split](segments.runs)
    if len(segments.tokens) > MAX_TOKENS:
        cuts = (range(start, end, MAX_TOKENS) for start, end in pairwise(segments.bounds))
        segments.bounds = [*chain.from_iterable(cuts), len(segments.tokens)]
    return segments


def _line_starts(runs: list[str]) -> list[int]:
    starts = accumulate(run.count(" ") + 1 for run in runs[1::2])
    gaps = zip(starts, runs[2:-1:2], strict=False)
    return [token for token, gap in gaps if _LINE_BREAK.search(gap)]


def _sentence_starts(runs: list[str]) -> list[int]:
    """The first token of every sentence but the first. Only a run's last token is ever a mark."""
    starts, token, counted, line = [0], 0, -1, 1  # `token` follows the run `counted`
    for at in range(1, len(runs) - 2, 2):
        if (runs[at][-1] not in _STOPS and runs[at + 1] in " ") or at <= counted:
            continue
        token += " ".join(runs[counted + 2 : at + 1 : 2]).count(" ") + 1
        last = runs[at].rpartition(" ")[2]
        is_list_number = token == starts[-1] + 2 and last == runs[at] and _is_bullet(runs[at - 2])
        ending = [last]
        while last[-1] in _STOPS and _trails(runs[at + 2], runs[at + 1]):
            ending.append(runs[at := at + 2])
            if at + 2 == len(runs):
                return starts[1:]
        token, counted = token + len(ending) - 1, at
        gap, following = runs[at + 1], runs[at + 2].partition(" ")[0]
        ends = last[-1] in _STOPS and not is_list_number and _stop_ends(ending, following)
        if gap != " " and (breaks := len(_LINE_BREAK.findall(gap))):
            width, line = sum(map(len, runs[line : at + 2])), at + 2
            ends = ends or breaks > 1 or _line_ends(ending[-1], following, width)
        if ends:
            starts.append(token)
    return starts[1:]


def _trails(run: str, gap: str) -> bool:
    """Whether a token after a stop still belongs to its sentence, as a closing quote does."""
    if " " in run or run.isalpha() or _LINE_BREAK.search(gap):
        return False
    return bool(_STOP.match(run) or _TRAILER.fullmatch(run) or (not gap and _CLOSER.match(run)))


def _stop_ends(ending: list[str], following: str) -> bool:
    """Whether a stop, with what trails it, ends the sentence."""
    stop = ending[0]
    if following in (",", ";", ":"):
        return False
    if ending == ["."]:
        return True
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
        _is_bullet(following) and not following.isdigit()
    )


_SPLITTERS: dict[Split, Callable[[list[str]], list[int]]] = {
    "auto": _sentence_starts,
    "lines": _line_starts,
    "none": lambda _: [],
}
