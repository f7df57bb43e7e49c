"""Dependency parses of given tokens, by spaCy. Needs the `dependencies` extra."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from rootward.core.dependencies import ROOT, Shape, binarize
from rootward.core.errors import MissingExtraError
from rootward.core.extras import python_command, require_extra

_MODELS = "en_core_web_lg", "en_core_web_md", "en_core_web_sm"
_FARTHEST = 6  # dependents further from their head share a position
_RELATIONS = """
    dep acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj cop
    csubj csubjpass dative det dobj expl infmod intj iobj mark mwe neg nmod nn npadvmod nsubj
    nsubjpass num number nummod obj obl oprd parataxis partmod pcomp pobj poss possessive preconj
    predet prep prt punct quantmod rcmod relcl tmod vmod xcomp
""".split()
_RELATION_ROLES = {relation: role for role, relation in enumerate(_RELATIONS)}

Roles: TypeAlias = Literal["position", "relation"]


class Parse(NamedTuple):
    """Each token's head, counted from 0, and its relation to that head."""

    tokens: Sequence[str]
    heads: Sequence[int]
    relations: Sequence[str]

    def roles(self, kind: Roles) -> list[int]:
        """Each word's relation to its head, or its place among the dependents on its side."""
        if kind == "relation":
            return [_RELATION_ROLES.get(name.partition(":")[0], 0) for name in self.relations]
        roles, seen = [0] * len(self.heads), Counter[tuple[int, bool]]()
        for word, head in sorted(enumerate(self.heads), key=lambda arc: abs(arc[0] - arc[1])):
            seen[head, word > head] += 1
            roles[word] = 2 * min(seen[head, word > head], _FARTHEST) + (word > head)
        return roles


def shape_of(parses: Iterable[Parse], roles: Roles | None = None) -> Shape:
    return Shape.join(
        [Shape(*binarize(one.heads)[:2], roles and np.array(one.roles(roles))) for one in parses]
    )


def parse(sentences: Iterable[Sequence[str]]) -> Iterator[Parse]:
    pipeline = spacy_pipeline()
    from spacy.tokens import Doc

    def one_sentence(tokens: Sequence[str]) -> Doc:
        starts: list[Any] = [True] + [False] * (len(tokens) - 1)
        return Doc(pipeline.vocab, list(tokens), sent_starts=starts)

    for parsed in pipeline.pipe(map(one_sentence, sentences)):
        heads = [ROOT if token.head.i == token.i else token.head.i for token in parsed]
        yield Parse([token.text for token in parsed], heads, [token.dep_ for token in parsed])


@cache
def spacy_pipeline() -> Any:
    """The largest English model that is installed."""
    require_extra("dependencies")
    import spacy

    if not (name := next(filter(spacy.util.is_package, _MODELS), None)):
        command = python_command("spacy download en_core_web_sm")
        raise MissingExtraError(f"dependency trees need spaCy and an English model. Run: {command}")
    return spacy.load(name, enable=["tok2vec", "parser"])
