"""The tools that Rootward is timed beside. Each is a function from texts to scores, on one core."""

import numpy as np
import platformdirs
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import rootward  # noqa: F401  (first, since it turns onnxruntime's telemetry off)

DISTILBERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


def vader():
    analyzer = SentimentIntensityAnalyzer()
    return lambda texts: np.array([analyzer.polarity_scores(text)["compound"] for text in texts])


def distilbert():
    """int8 on onnxruntime, in batches of like length."""
    import onnxruntime
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(DISTILBERT)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(_exported_distilbert(tokenizer), options)

    def scores(texts):
        tokens = tokenizer(texts, truncation=True)["input_ids"]
        order, margins = np.argsort(list(map(len, tokens))), np.zeros(len(texts))
        for rows in np.array_split(order, len(order) // 16 + 1):
            batch = tokenizer.pad({"input_ids": [tokens[row] for row in rows]}, return_tensors="np")
            (logits,) = session.run(None, dict(batch))
            margins[rows] = logits[:, 1] - logits[:, 0]
        return np.tanh(margins / 2)

    return scores


def _exported_distilbert(tokenizer):
    folder = platformdirs.user_cache_path("rootward") / "benchmarks"
    exact, int8 = folder / "distilbert.onnx", folder / "distilbert-int8.onnx"
    if not int8.exists():
        import torch
        from onnxruntime.quantization import quantize_dynamic
        from transformers import AutoModelForSequenceClassification

        folder.mkdir(parents=True, exist_ok=True)
        model = AutoModelForSequenceClassification.from_pretrained(DISTILBERT).eval()
        sample = tokenizer(["A fine film.", "Dull."], padding=True, return_tensors="pt")
        inputs = {name: sample[name] for name in ("input_ids", "attention_mask")}
        shapes = {name: {0: "texts", 1: "tokens"} for name in inputs}
        graph = torch.onnx.export(model, kwargs=inputs, dynamic_shapes=shapes, verbose=False)
        for node in graph.model.graph:  # stale shapes would stop the quantiser
            for value in node.outputs:
                value.shape = value.shape if value.is_graph_output() else None
        graph.save(exact, external_data=False)
        quantize_dynamic(exact, int8, per_channel=True, reduce_range=True)
        exact.unlink()
    return int8
