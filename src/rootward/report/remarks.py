"""Reads each review as remarks: a key phrase, and the thing that it is about."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from rootward.batch.job import Job
from rootward.core.document import Document, Sentence
from rootward.core.opinions import NOT_SPELLINGS, singular
from rootward.core.phrase import Phrase
from rootward.text.function_words import DETERMINERS, FILLERS, FUNCTION_WORDS

_NO_TOPICS = FUNCTION_WORDS | set(
    """
    one other same first second last next rest way thing time fact lot bit kind day year end
    point part best worst least whole past future world like problem
    job reason
    """.split()
)
_MEASURES = frozenset("level life quality size selection".split())  # as in "noise level"
_COPULAS = [["is"], ["was"], ["are"], ["were"]]
_NOUN_SHARE = 0.12
_FARTHEST_TOPIC = 5  # tokens from the key phrase
_LONGEST_WORDING = 6


class Remark(NamedTuple):
    """`topic` is "" if none is named. `start` and `end` span the topic and the key phrase."""

    score: float
    topic: str
    wording: str
    start: int
    end: int


class Reading(NamedTuple):
    """One review. Its score is None if it could not be analysed."""

    score: float | None
    label: str
    remarks: list[Remark]
    targets: list[tuple[float, str] | None]


def read_reviews(job: Job, texts: Sequence[str]) -> list[Reading]:
    """Nouns are told from how these texts use them, so give many at once."""
    documents = list(job.documents(texts))
    sentences = {
        sentence: [word.lower() for word in sentence.words]
        for document, _ in documents
        for sentence in document.sentences
    }
    nouns = _nouns(sentences.values())

    def reading(document: Document, status: str) -> Reading:
        if status != "ok":
            return Reading(None, status, [], [])
        remarks = [r for s in document.sentences for r in _remarks(s, sentences[s], nouns)]
        opinions = (document.toward(*names) for names in job.targets.values())
        targets = [(opinion.score, opinion.label) if opinion else None for opinion in opinions]
        return Reading(document.score, document.label, remarks, targets)

    return [reading(*pair) for pair in documents]


def _nouns(sentences: Iterable[list[str]]) -> set[str]:
    """The words that often end a phrase such as "the … was", "my …." or "the slow … of"."""
    uses: Counter[str] = Counter()
    as_noun: Counter[str] = Counter()
    for words in sentences:
        uses.update(words)
        for at, word in enumerate(words[:-1]):
            if word in DETERMINERS:
                run = list(takewhile(_is_content, words[at + 1 : at + 4]))
                # Of two words, the second may be a verb, unless a sure one follows.
                if len(run) == 1 or (len(run) == 2 and words[at + 3 : at + 4] in _COPULAS):
                    as_noun[run[-1]] += 1
    found = (word for word, count in as_noun.items() if count >= _NOUN_SHARE * uses[word])
    stems = {singular(word) for word in found} - _NO_TOPICS
    return {word for word in uses if singular(word) in stems}


def _is_content(word: str) -> bool:
    return word.isalpha() and word not in FUNCTION_WORDS


def _remarks(sentence: Sentence, words: list[str], nouns: set[str]) -> Iterator[Remark]:
    opinions = sentence.opinions
    for phrase in map(opinions.core, opinions.pieces):
        topic = _topic(phrase, opinions.clause_of(phrase), words, nouns)
        own = range(phrase.first, phrase.last + 1)
        kept = [at for at in own if words[at] not in FILLERS and words[at][0].isalpha()]
        said = [words[at] for at in kept if at != topic or kept[0] < at < kept[-1]]
        if not 0 < len(said) <= _LONGEST_WORDING or all(
            w in nouns or w in NOT_SPELLINGS for w in said
        ):
            continue
        wording = " ".join("not" if word in NOT_SPELLINGS else word for word in said)
        if topic is None:
            yield Remark(phrase.score, "", wording, phrase.start, phrase.end)
        else:
            _, start, end = sentence.token(topic)
            span = min(start, phrase.start), max(end, phrase.end)
            name = singular(words[topic])
            if name in _MEASURES and topic > 0 and words[topic - 1] in nouns:
                name = f"{words[topic - 1]} {name}"
            yield Remark(phrase.score, name, wording, *span)


def _topic(phrase: Phrase, clause: range, words: list[str], nouns: set[str]) -> int | None:
    """The noun that a key phrase stands right before, or else the nearest one in its clause."""
    first, last = phrase.first, phrase.last
    inside = range(first, last + 1) if first < last else ()
    before = range(first - 1, first - 1 - _FARTHEST_TOPIC, -1)
    for at in (last + 1, *inside, *before, last + 2, last + 3):
        if at in clause and words[at] in nouns:
            # Of "customer service", the last noun names the thing.
            return at + 1 if at + 1 in clause and words[at + 1] in nouns and at + 1 != first else at
    return None
