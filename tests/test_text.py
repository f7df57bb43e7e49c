import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rootward import InputError
from rootward.corpora.treebanks import detokenize
from rootward.text.characters import INVISIBLE
from rootward.text.sentences import segment
from rootward.text.spelling import normalize, stand_ins

FRAGMENTS = [
    *" \n\r.!?\"'’():;-/@#aI1…😍\u200d\ufe0f\u0301\0\ud800",
    "n't",
    "Dr.",
    "www.",
    " The",
    "so good",
    "\n\n",
]
typed_text = st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join) | st.text()


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I can't, it’s “fine”", "I ca n't , it ’s “ fine ”"),
        ("DON'T, dont, cannot, gonna", "DO N'T , do nt , can not , gon na"),
        ("we want the ant's tent", "we want the ant 's tent"),
        ("shouldn't've", "should n't 've"),
        ("O'Neil's kids' '90s rock'n'roll", "O'Neil 's kids ' '90s rock'n'roll"),
        ("yay👨‍👩‍👧‍👦👍🏽🇫🇷🇩🇪❤️1️⃣", "yay 👨‍👩‍👧‍👦 👍🏽 🇫🇷 🇩🇪 ❤️ 1️⃣"),
        ("ok:) :-( ;p <3 ^_^ note:Dogs", "ok :) :-( ;p <3 ^_^ note : Dogs"),
        (
            "(see https://a.org/b_(c)?d=1), shop.com.",
            "( see https://a.org/b_(c)?d=1 ) , shop.com .",
        ),
        ("@kim_1 #win kim.li@a.co.uk!", "@kim_1 #win kim.li@a.co.uk !"),
        ("ask kim...@a.org now", "ask kim...@a.org now"),
        ("SOOOO gooood!!!", "SOOOO gooood !!!"),
        ("$5.99, 1,000 at 9:30 or 3/4", "$ 5.99 , 1,000 at 9:30 or 3/4"),
        ("well-made--good/bad...f**k", "well-made -- good / bad ... f**k"),
        ("Dr. Li of the U.S. etc.", "Dr. Li of the U.S. etc."),
        ("\ufeffcafe\u0301\u200b\0नमस्ते", "cafe\u0301 नमस्ते"),
    ],
)
def test_tokens(text, tokens):
    assert segment(text).tokens == tokens.split(" ")


@pytest.mark.parametrize(
    "marked",
    [
        "It broke.|The shop refused. |it was sad!|Why?",
        "It cost 3.50 at amazon.com today.",
        "Dr. J. K. Li left at 5 p.m. on foot. |We met Acme Inc. |It was fine.",
        'She said "Never!" |"Why?" he asked. |(Really.) |No.',
        "Loved it! 😍 :) |Will return.",
        "Well... maybe. . . or not... |Who knows",
        "Great food\r\n|bad service\n\n|1. Cheap\n|- fast",
        "This line is long enough to have been wrapped by an editor, so\nI go on here.",
        "很好。|不错！",
    ],
)
def test_sentences(marked):
    expected = [segment(part, "none").tokens for part in marked.split("|")]
    assert segment(marked.replace("|", "")).sentences() == expected


@given(typed_text, st.sampled_from(["auto", "lines"]))
def test_reading_plain_words_in_runs_changes_nothing(text, split):
    """A fused word makes the tokeniser take one token at a time."""
    quick, careful = (segment(f"{first} {text}", split) for first in ("do nt", "dont"))
    assert (quick.tokens, quick.bounds) == (careful.tokens, careful.bounds)


def test_modes():
    text = "Fine. Good.\r\n\n  it do n't :-)x"
    assert list(map(len, segment(text, "lines").sentences())) == [4, 7]
    assert len(segment(text, "none").sentences()) == 1
    given_tokens = segment("8\xa01/2 Mr. don't . Next", tokenized=True)
    assert given_tokens.sentences() == [["8\xa01/2", "Mr.", "don't", "."], ["Next"]]
    with pytest.raises(InputError, match="auto, lines, none"):
        segment(text, "line")


@given(typed_text, st.sampled_from(["auto", "lines", "none"]), st.booleans())
def test_every_visible_character_is_in_one_token_and_every_token_in_one_sentence(
    text, split, tokenized
):
    segments = segment(text, split, tokenized)
    end = 0
    for index, token in enumerate(segments.tokens):
        start = segments.offsets[2 * index]
        assert re.fullmatch(f"[{INVISIBLE}]*", text[end:start])
        end = segments.offsets[2 * index + 1]
        assert text[start:end] == token != ""
    assert re.fullmatch(f"[{INVISIBLE}]*", text[end:])
    assert all(segments.sentences())
    assert [token for sentence in segments.sentences() for token in sentence] == segments.tokens


@pytest.mark.parametrize(
    ("token", "words"),
    [
        ("GOOD", "good"),
        ("n’t", "n't"),
        ("goooood", "good"),
        ("sooo", "so"),
        ("so-gooood", "so good"),
        ("#Good", "good"),
        ("𝐠𝐨𝐨𝐝", "good"),
        ("@good", "someone"),
        ("http://good.org", "website"),
        (":-(((", "disappointed face"),
        ("👍🏽", "thumbs up sign"),
        ("!!!", "!"),
        ("zorbly", "zorbly"),
    ],
)
def test_stand_ins(token, words):
    assert stand_ins(token, {"good", "god", "so", "n't", "!"}) == words.split()


def test_typed_and_treebank_spellings_meet():
    assert {normalize(quote) for quote in ["``", "''", '"', "“", "”"]} == {'"'}
    assert list(map(normalize, ["Cliché", "1\\/2", "-LRB-", "…"])) == ["cliche", "1/2", "(", "..."]


def test_detokenize():
    tokens = "`` It is n't ( quite ) Li 's $ 5 , is it ? ''".split()
    assert detokenize(tokens) == "\"It isn't (quite) Li's $5, is it?\""
