"""Token and sentence F1 on the English Web Treebank: python benchmarks/segmentation.py [dev|test]

Each paragraph is given as raw text. A token or sentence is right if both of its ends are.
"""

import sys
from itertools import pairwise

import conllu

from rootward.corpora.locations import locate
from rootward.evaluation.metrics import f1
from rootward.text.sentences import segment


def gold_standard(split):
    """The text, with a blank line between paragraphs, and the spans of its tokens and sentences."""
    path = locate(f"data:ud-ewt/en_ewt-ud-{split}.conllu")
    text, tokens, sentences = "", set(), set()
    for sentence in conllu.parse(path.read_text(encoding="utf-8")):
        is_new = any(key.startswith(("newpar", "newdoc")) for key in sentence.metadata)
        text += "\n\n" if is_new else " "
        position = len(text)
        text += sentence.metadata["text"]
        sentences.add((position, len(text)))
        for word in sentence.filter(id=lambda number: isinstance(number, int)):
            start = text.index(word["form"], position)
            position = start + len(word["form"])
            tokens.add((start, position))
    return text, tokens, sentences


def main(split="test"):
    text, gold_tokens, gold_sentences = gold_standard(split)
    found = segment(text)
    offsets, bounds = found.offsets, found.bounds
    tokens = set(zip(offsets[::2], offsets[1::2], strict=False))
    sentences = {(offsets[2 * first], offsets[2 * last - 1]) for first, last in pairwise(bounds)}
    print(f"ud-ewt {split}: token F1 {f1(tokens, gold_tokens):.1f}", end=", ")
    print(f"sentence F1 {f1(sentences, gold_sentences):.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
