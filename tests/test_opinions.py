import pytest
from hypothesis import given
from test_text import typed_text

import rootward


def key_phrases(analyzer, text):
    return [phrase.text for phrase in analyzer(text).key_phrases]


def test_key_phrases_are_small_and_of_both_sides(analyzer):
    document = analyzer("The new soundtrack is wonderful, but the second half is boring.")
    found = [(phrase.text, phrase.polarity) for phrase in document.key_phrases]
    assert found == [("wonderful", "positive"), ("boring", "negative")]
    assert key_phrases(analyzer, "") == key_phrases(analyzer, "...") == []


@pytest.mark.parametrize(
    ("text", "negator", "word"),
    [
        ("The tour was not worth the price.", "not", "worth"),
        ("The tour was not, to my mind, worth the price.", "not", "worth"),
        ("I don’t think that the music is beautiful.", "n’t", "beautiful"),
        ("It is NEVER boring, and I love it.", "NEVER", "boring"),
        ("A film without any real charm.", "without", "charm"),
    ],
)
def test_a_key_phrase_keeps_its_negation(analyzer, text, negator, word):
    found = key_phrases(analyzer, text)
    assert found
    assert all(negator in phrase for phrase in found if word in phrase)


def test_each_target_gets_its_own_clause(analyzer):
    document = analyzer("We came at six. The pizza was great but the waiters were very rude.")
    assert document.toward("pizza").polarity == "positive"
    assert document.toward("service", "WAITER").polarity == "negative"
    assert "rude" in document.toward("waiter").text
    assert document.toward("wait") is document.toward("dessert") is None


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("battery", "Batteries"),
        ("dishes", "dish"),
        ("movie", "movies"),
        ("wine list", "wine-list"),
        ("C++", "c++"),
    ],
)
def test_mentions(analyzer, name, written):
    assert analyzer(f"Such wonderful {written}.").toward(name).score > 0


def test_a_target_needs_a_name(analyzer):
    with pytest.raises(rootward.InputError, match="needs a name"):
        analyzer("Fine.").toward(" ")


@given(typed_text)
def test_any_text_gives_ordered_key_phrases_from_its_trees(analyzer, text):
    document = analyzer(f"bad {text} a good")
    phrases, end = {p for sentence in document.sentences for p in sentence.phrases}, 0
    for phrase in document.key_phrases:
        assert phrase in phrases
        assert phrase.start >= end
        end = phrase.end
    assert set(document.toward("a").phrases) <= phrases
