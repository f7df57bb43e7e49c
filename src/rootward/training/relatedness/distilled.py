"""A relatedness model that also learns a teacher's vector of each sentence."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from random import Random
from typing import Any

import numpy as np
import torch
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize as normalized
from torch import Tensor, nn

from rootward.analyzer.analyzer import load
from rootward.core.arrays import Floats
from rootward.corpora.locations import locate
from rootward.corpora.pairs import read_pairs
from rootward.corpora.treebanks import detokenize
from rootward.corpora.vectors import read_vectors
from rootward.models.words import WordVectors
from rootward.text.function_words import FUNCTION_WORDS
from rootward.text.sentences import segment
from rootward.text.spelling import normalize
from rootward.training.distillation.sampling import at_random
from rootward.training.relatedness.negation import negated
from rootward.training.relatedness.opinions import opinions
from rootward.training.relatedness.teacher import SentenceTeacher
from rootward.training.relatedness.variations import LONGEST, variations
from rootward.training.tasks.relatedness import Example, RelatednessTask
from rootward.training.vocabularies import word_vectors

_SCORED, _DENIED = 12, 8  # pairs of each kind beside a batch
_DENIAL_SCORE = 3.0  # a negation keeps the subject, and loses the meaning
_TEACHER_WEIGHT, _GROUP_WEIGHT = 4.0, 14.0
_GROUP = 8  # sentences that share a word
_SENTIMENT_WEIGHT, _SAME_WEIGHT = 0.5, 0.3
_WHITENING = 0.125  # the power of its variance by which each of the teacher's axes is divided
_COMMONEST = 150  # words, which start smaller
_WORD_LENGTH = 8.0


class DistilledTask(RelatednessTask):
    """An epoch is one pass over the teacher's sentences. Each batch also draws some pairs."""

    def _starting_words(self) -> WordVectors:
        self.sources["vectors"] = locate(self.recipe.data.vectors)
        pretrained = read_vectors(self.sources["vectors"], self.recipe.words.vocabulary, ())
        groups = [group for group in self._texts(pretrained) if group]
        teacher = SentenceTeacher(str(self.recipe.model.teacher), typical=groups[0])
        sentences = np.vstack(list(map(teacher.vectors, groups)))
        axes = PCA(self.model.width - 1, svd_solver="covariance_eigh").fit(sentences)
        texts, sentiment = list(chain(*groups)), load(threads=1).scores

        def reduced(vectors: Floats, texts: list[str]) -> Tensor:
            """The last axis is the sentiment, which the teacher heeds too little."""
            centred = (vectors - vectors.mean(axis=0)) @ axes.components_.T
            meaning = normalized(centred * (axes.explained_variance_ + 1e-9) ** -_WHITENING)
            both = np.column_stack([meaning, _SENTIMENT_WEIGHT * sentiment(texts)])
            return torch.as_tensor(normalized(both), dtype=torch.float32)

        self._taught, self._targets = self.read(texts), reduced(sentences, texts)
        self._denials = self._negated_pairs()
        counts = Counter(normalize(token) for one in self._taught for token in one.tokens)
        others = [
            w for w, n in counts.most_common() if n > 1 and w.isalnum() and w not in pretrained
        ]
        alone = np.vstack([teacher.vectors(words) for words in (list(pretrained), others) if words])
        every = [*pretrained, *others]
        start = _starting_vectors(every, reduced(alone, every).numpy(), pretrained)
        words = word_vectors(start, [word for word in start if counts[word] > 1], self.recipe.words)
        self._begin_at_cosine(words)
        return words

    def _texts(self, pretrained: Mapping[str, Floats]) -> Iterator[list[str]]:
        """The pairs' own sentences, short unlabelled ones, phrases, and variations."""
        data = self.recipe.data
        pairs = read_pairs(self.sources["train"], data.scale)
        yield (own := list(dict.fromkeys(text for pair in pairs for text in pair[:2])))
        for number, (name, count) in enumerate(data.unlabelled.items(), 1):
            self.sources[f"unlabelled {number}"] = path = locate(name)
            yield [detokenize(one) for one in at_random(path, count) if len(one) <= LONGEST]
        for number, (name, count) in enumerate(data.phrases.items(), 1):
            self.sources[f"phrases {number}"] = path = locate(name)
            yield opinions(map(detokenize, at_random(path, 2 * count)), count)
        varied = variations([segment(text, "none").tokens for text in own], pretrained)
        yield list(map(detokenize, islice(varied, data.varied)))

    def _negated_pairs(self) -> list[Example]:
        draw = Random(0)
        tried = ((one, negated(one.tokens, draw)) for one in self._taught if len(one) <= LONGEST)
        found = [(one, detokenize(denial)) for one, denial in tried if denial]
        denials = self.read([denial for _, denial in found])
        return [Example(a, b, _DENIAL_SCORE) for (a, _), b in zip(found, denials, strict=True)]

    @torch.no_grad()
    def _begin_at_cosine(self, words: WordVectors) -> None:
        """The words begin as the teacher's own, and the head as a rising function of the cosine."""
        layer: Any = list(words.project.modules())[-1]
        nn.init.eye_(layer.weight), nn.init.zeros_(layer.bias)
        compare, rate, steps = self.model.head.compare, self.model.head.rate, torch.arange(-2, 3)
        compare.weight.zero_()[:, : self.model.width] = 8
        compare.bias.copy_(-8 * torch.linspace(0.2, 1, compare.out_features))
        rate.weight.copy_(steps[:, None] * 5 / compare.out_features)
        rate.bias.copy_(-3 * steps - steps**2 / 2)

    def batches(self, size: int, pool: int) -> Sequence[Any]:
        """[groups, sentences]: the places of sentences, most of a group sharing a word."""
        draw = Random(int(torch.randint(2**31, ())))

        def topic(at: int) -> tuple[str, float]:
            words = map(str.lower, self._taught[at].tokens)
            telling = [word for word in words if word.isalpha() and word not in FUNCTION_WORDS]
            return draw.choice(telling or [""]), draw.random()

        order = torch.tensor(sorted(range(len(self._taught)), key=topic))
        groups = order.unfold(0, min(_GROUP, len(order)), _GROUP)
        return torch.split(groups[torch.randperm(len(groups))], max(size // _GROUP, 1))

    def loss(self, batch: Any) -> Tensor:
        pools = (self.examples, _SCORED), (self._denials or self.examples, _DENIED)
        pairs = [pool[at] for pool, n in pools for at in torch.randint(len(pool), (n,)).tolist()]
        a, b, scores = zip(*pairs, strict=True)
        encoded = self.encode([*a, *b, *(self._taught[at] for at in batch.flatten().tolist())])
        left, right, taught = torch.split(encoded, [len(a), len(b), batch.numel()])
        ours, theirs = taught.unflatten(0, batch.shape), self.tensor(self._targets[batch])
        distance = 1 - (ours * theirs).sum(dim=2).mean()
        # Without this, sentences on one topic would be closer than the teacher has them.
        within_groups = (ours @ ours.mT - theirs @ theirs.mT).square().mean()
        taught_loss: Tensor = _TEACHER_WEIGHT * distance + _GROUP_WEIGHT * within_groups
        scored_loss = self.divergence(left, right, self.tensor(scores))
        return scored_loss + taught_loss + _SAME_WEIGHT * self._sameness_loss(taught.detach())

    def _sameness_loss(self, vectors: Tensor) -> Tensor:
        """Tells the head that a vector and its near copy score 5, which no scored pair shows."""
        drift = torch.rand(len(vectors), device=vectors.device) ** 2
        copies = nn.functional.normalize(vectors + 0.3 * drift[:, None] * vectors.roll(_GROUP, 0))
        return self.divergence(vectors, copies, 5 - 0.3 * drift)


def _starting_vectors(
    words: list[str], alone: Floats, pretrained: Mapping[str, Floats]
) -> dict[str, Floats]:
    """The teacher's vector of the word alone, then the pretrained one."""
    blank = np.zeros_like(pretrained[words[0]])
    given = np.stack([pretrained.get(word, blank) for word in words])
    given -= given.mean(axis=0)
    given /= np.linalg.norm(given, axis=1, keepdims=True)
    ranks = np.arange(len(words), dtype=np.float32)[:, None] + 10
    lengths = _WORD_LENGTH * np.sqrt(ranks / (ranks + _COMMONEST))
    return dict(zip(words, lengths * np.hstack([alone, given]), strict=True))
