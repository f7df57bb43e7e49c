"""Weighs candidates by how well their logits, added up, foretell the held-out rows."""

from collections.abc import Mapping

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from rootward.core.arrays import Floats, Ints

_EVENNESS = 3.0  # how hard the shares are drawn together, which tells when the rows are few
_LEAST = 0.06  # a candidate with a smaller part of the whole is not worth running


def blend(logits: Mapping[str, Floats], labels: Ints) -> dict[str, float]:
    """The share of each candidate that is kept. Their size also calibrates the confidence."""
    stacked = np.stack([one - one.mean(axis=1, keepdims=True) for one in logits.values()], axis=2)
    spreads = stacked.std(axis=(0, 1)) + 1e-6
    stacked, rows = stacked / spreads, np.arange(len(labels))

    def cost(shares: Floats) -> float:
        surprise = -log_softmax(stacked @ shares, axis=1)[rows, labels].sum()
        return float(surprise + _EVENNESS * np.square(shares - 2 / len(shares)).sum())

    shares = minimize(cost, np.full(len(logits), 0.3), bounds=[(0.001, None)] * len(logits)).x
    kept = [
        name for name, share in zip(logits, shares, strict=True) if share > _LEAST * shares.sum()
    ]
    if len(kept) < len(logits):
        return blend({name: logits[name] for name in kept}, labels)
    return dict(zip(logits, (shares / spreads).tolist(), strict=True))
