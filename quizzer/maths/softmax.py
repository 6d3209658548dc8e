"""Softmax and its cross-entropy."""

from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array

# Past this size, exponentials are too long to write down and, further on, overflow.
_LARGEST_PLAIN_LOGIT = 20


@dataclass(frozen=True)
class Softmax:
    shift: float  # subtracted from every logit first; 0 unless the logits are large
    shifted: Array
    exps: Array
    total: float
    probs: Array
    losses: Array  # for each class, the cross-entropy in nats if it is the true one


def softmax(logits: Array) -> Softmax:
    top = logits.max()
    shift = top if abs(top) > _LARGEST_PLAIN_LOGIT else 0.0
    exps = np.exp(logits - shift)
    # log1p keeps the small loss of a near-certain class, which ln(1 + tiny) would round to 0.
    others = np.exp(np.delete(logits, logits.argmax()) - top).sum()
    losses = top - logits + np.log1p(others)
    return Softmax(shift, logits - shift, exps, exps.sum(), exps / exps.sum(), losses)
