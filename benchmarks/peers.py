"""The tools that Rootward is timed beside. Each is a function of texts, on one core."""

from pathlib import Path

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import rootward  # noqa: F401  (first, since it turns onnxruntime's telemetry off)

DISTILBERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


def vader():
    analyzer = SentimentIntensityAnalyzer()
    return lambda texts: np.array([analyzer.polarity_scores(text)["compound"] for text in texts])


def textblob():
    from textblob import TextBlob

    return lambda texts: np.array([TextBlob(text).polarity for text in texts])


def spacy_parser():
    from rootward.text.dependencies import spacy_pipeline

    return lambda texts: list(spacy_pipeline().pipe(texts))


def svm(texts, labels):
    """A trained linear SVM on word and character tf-idf."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline, make_union
    from sklearn.svm import LinearSVC

    words = TfidfVectorizer(ngram_range=(1, 2))
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5))
    return make_pipeline(make_union(words, letters), LinearSVC()).fit(texts, labels)


def distilbert(int8=True):
    def scores(logits, mask):
        return ((logits[:, 1] - logits[:, 0]) / 2).tanh()

    return _transformer(DISTILBERT, "AutoModelForSequenceClassification", scores, int8)


def minilm(int8):
    def vectors(states, mask):
        return (states * mask[:, :, None]).sum(dim=1)

    return _transformer("sentence-transformers/all-MiniLM-L6-v2", "AutoModel", vectors, int8)


def wordllama():
    import wordllama

    return wordllama.WordLlama.load(
        cache_dir=Path(wordllama.__file__).parent, disable_download=True
    ).embed


def _transformer(name, kind, answer, int8):
    """In batches of like length: int8 on onnxruntime for speed, or as published for accuracy."""
    import torch
    import transformers

    from rootward.training.distillation.shards import like_lengths
    from rootward.training.export.transformers import Int8Transformer

    torch.set_num_threads(1)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = getattr(transformers, kind).from_pretrained(name).eval()

    def padded(texts):
        batch = tokenizer(texts, padding=True, truncation=True, return_tensors="pt")
        return batch["input_ids"], batch["attention_mask"]

    if int8:
        model = Int8Transformer(model, *padded(["A warm, funny film.", "It is two dull hours."]))

    @torch.no_grad()
    def read(texts):
        ids, mask = padded(texts)
        return answer(model(ids, mask)[0], mask)

    def answers(texts):
        pieces = tokenizer(texts, truncation=True)["input_ids"]
        return torch.stack(like_lengths(texts, pieces, read)).numpy()

    return answers
