"""The tools that Rootward is timed beside. Each is a function from texts to scores, on one core."""

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import rootward  # noqa: F401  (first, since it turns onnxruntime's telemetry off)

DISTILBERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


def vader():
    analyzer = SentimentIntensityAnalyzer()
    return lambda texts: np.array([analyzer.polarity_scores(text)["compound"] for text in texts])


def distilbert(int8=True):
    """In batches of like length: int8 on onnxruntime for speed, or as published for accuracy."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    from rootward.training.export.transformers import Int8Transformer

    tokenizer = AutoTokenizer.from_pretrained(DISTILBERT)
    model = AutoModelForSequenceClassification.from_pretrained(DISTILBERT).eval()

    def padded(texts):
        batch = tokenizer(texts, padding=True, truncation=True, return_tensors="pt")
        return batch["input_ids"], batch["attention_mask"]

    if int8:
        model = Int8Transformer(model, *padded(["A warm, funny film.", "It is two dull hours."]))

    @torch.no_grad()
    def scores(texts):
        lengths = list(map(len, tokenizer(texts, truncation=True)["input_ids"]))
        order, margins = np.argsort(lengths), np.zeros(len(texts))
        for rows in np.array_split(order, len(order) // 16 + 1):
            logits = model(*padded([texts[row] for row in rows]))[0].numpy()
            margins[rows] = logits[:, 1] - logits[:, 0]
        return np.tanh(margins / 2)

    return scores
