"""Negates a sentence by rule. Sentence encoders, the teacher too, place the two close together."""

from collections.abc import Sequence
from random import Random

_NEGATORS = {"not", "n't", "no", "never", "nobody", "nothing", "none", "cannot", "without"}
_AUXILIARIES = set("is are was were does do did would could should 's 're".split())
_UNCONTRACTED = {"am", "'m", "will", "can", "must", "may", "'s", "'re"}
_PRONOUNS = {"i", "we", "you", "they", "he", "she", "it"}
_SUBJECTS = {"a", "an", "the"}


def negated(tokens: Sequence[str], draw: Random) -> list[str] | None:
    """None if the sentence is negative already, or has no verb that the rules can find."""
    words = [token.lower() for token in tokens]
    if len(words) < 3 or _NEGATORS.intersection(words):
        return None
    verbs = [
        at for at, word in enumerate(words[:-1]) if at and word in _AUXILIARIES | _UNCONTRACTED
    ]
    if verbs := [at for at in verbs if words[at] != "'s" or words[at - 1] in _PRONOUNS]:
        if words[0] in _SUBJECTS and draw.random() < 0.15:
            return ["No", *tokens[1:]]
        short = [] if words[verbs[0]] in _UNCONTRACTED else ["n't"]
        negator = draw.choice(["not", "not", "not", "never", *short, *short])
        return [*tokens[: verbs[0] + 1], negator, *tokens[verbs[0] + 1 :]]
    for at, word in enumerate(words[1:-1], 1):
        if words[at - 1] in _PRONOUNS or (words[0] in _SUBJECTS and at == 2 and word[-1] == "s"):
            helper = "did" if word.endswith("ed") else "does" if word[-1] == "s" else "do"
            verb = word.removesuffix("s") if helper == "does" and word != "has" else word
            negation = draw.choice([[helper, "not", verb], [helper, "n't", verb], ["never", word]])
            return [*tokens[:at], *negation, *tokens[at + 1 :]]
    return None
