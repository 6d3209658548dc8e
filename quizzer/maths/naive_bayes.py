"""Multinomial naive Bayes. Tables have a row for each class and a column for each word."""

from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array


@dataclass(frozen=True)
class Multinomial:
    priors: Array
    tokens: Array
    denominators: Array
    likelihoods: Array


def fit_multinomial(counts: Array, documents: Array, alpha: float) -> Multinomial:
    tokens = counts.sum(axis=1)
    denominators = tokens + alpha * counts.shape[1]
    likelihoods = (counts + alpha) / denominators[:, None]
    return Multinomial(documents / documents.sum(), tokens, denominators, likelihoods)


def class_scores(priors: Array, likelihoods: Array, message_counts: Array) -> Array:
    return np.asarray(priors * np.prod(likelihoods**message_counts, axis=1))


def posteriors(scores: Array) -> Array:
    return np.asarray(scores / scores.sum())
