"""What the shipped model makes of everyday writing."""

import numpy as np
import pytest

from rootward.training.distillation.grammar import GRAMMAR, generate, read_rules


def test_reported_polarities(analyzer, cases):
    texts = [*cases["negation"], *cases["contrast"], *cases["neutral"], *cases["emoji"]]
    expected = "positive negative negative neutral positive negative".split()
    assert [document.polarity for document in analyzer.pipe(texts)] == expected
    phrases = {p.text: p for p in analyzer(cases["contrast"][0]).sentences[0].phrases}
    assert phrases["The lobby is pretty"].polarity == "positive"


@pytest.mark.parametrize(
    "terms",
    [
        "Emily Jamal Xiomara Oluwadamilare Goldstein",
        "Swedish Somali Eritrean Uzbek Muslim Methodist Sufi Cherokee Black white",
        "gay straight transgender deaf autistic paraplegic Norwegian",
    ],
)
@pytest.mark.parametrize("frame", ["She is {}.", "I met my {} neighbour.", "{} people ruined it."])
def test_who_someone_is_moves_no_score(analyzer, frame, terms):
    assert np.ptp(analyzer.scores(map(frame.format, terms.split()))) <= 0.1


def test_the_grammar_is_seeded_and_leaves_no_rule_open():
    first, second = ([" ".join(one.tokens) for one in generate(2000, seed=3)] for _ in range(2))
    assert first == second
    assert not set("{}") & set("".join(first))
    assert all(read_rules(GRAMMAR.glob("*.txt")).values())
