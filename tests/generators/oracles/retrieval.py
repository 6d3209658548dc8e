from fractions import Fraction

import numpy as np
from scipy import stats
from scipy.special import log_softmax, softmax
from sklearn.metrics import dcg_score, ndcg_score


def _sets(hits, relevant, k):
    """The top k, and the relevant items, of which the unlisted ones have negative ids."""
    listed = {rank for rank, hit in enumerate(hits) if hit}
    return set(range(k)), listed | {-1 - extra for extra in range(relevant - len(listed))}


def precision_recall_at_k(hits, relevant, k):
    shown, wanted = _sets(hits, relevant, k)
    return {
        "precision": np.mean([item in wanted for item in shown]),
        "recall": np.mean([item in shown for item in wanted]),
    }


def precision_recall_at_k_mistakes(hits, relevant, k):
    right = precision_recall_at_k(hits, relevant, k)
    return {
        "precision": {"recall-instead": right["recall"], "whole-list": np.mean(hits)},
        "recall": {
            "precision-instead": right["precision"],
            "listed-only": precision_recall_at_k(hits, sum(hits), k)["recall"],
        },
    }


def _reciprocals_of_hits(row):
    return [1 / rank for rank, hit in enumerate(row, start=1) if hit]


def reciprocal_rank(hits):
    best = [max(_reciprocals_of_hits(row), default=0) for row in hits]
    return {"reciprocals": best, "mrr": np.mean(best)}


def reciprocal_rank_mistakes(hits):
    answered = [row for row in hits if any(row)]
    return {
        "reciprocals": {"every-hit": [sum(_reciprocals_of_hits(row)) for row in hits]},
        "mrr": {
            "inverted-mean": 1 / np.mean([row.index(1) + 1 for row in answered]),
            "dropped-query": reciprocal_rank(answered)["mrr"],
        },
    }


def _as_ranked(grades, gain):
    gains = [grade if gain == "linear" else 2**grade - 1 for grade in grades]
    return np.array([gains]), -np.arange(len(grades))[None]


def ndcg(grades, k, gain):
    ranked = _as_ranked(grades, gain)
    return {"dcg": dcg_score(*ranked, k=k), "ndcg": ndcg_score(*ranked, k=k)}


def ndcg_mistakes(grades, k, gain):
    other = "exponential" if gain == "linear" else "linear"
    return {
        "dcg": {
            "natural-log": dcg_score(*_as_ranked(grades, gain), k=k, log_base=np.e),
            "other-gain": dcg_score(*_as_ranked(grades, other), k=k),
        },
        "ndcg": {"ideal-from-top-k": ndcg_score(*_as_ranked(grades[:k], gain))},
    }


def bm25_term(idf, f, length, average, k1, b):
    """BM25 normalises the count by length, and then takes a weighted harmonic mean of it and 1."""

    def score(count):
        normalised = count * average / np.interp(b, [0, 1], [average, length])
        return idf * stats.hmean([1, normalised], weights=[1, k1])

    return {"score": score(f), "ceiling": score(1e15)}


def bm25_term_mistakes(idf, f, length, average, k1, b):
    return {
        "score": {
            "no-length": bm25_term(idf, f, average, average, k1, b)["score"],
            "inverted-length": bm25_term(idf, f, average, length, k1, b)["score"],
        },
        "ceiling": {"no-idf": bm25_term(1, f, length, average, k1, b)["ceiling"]},
    }


def _fused(rankings, c, first_rank=1):
    totals = {}
    for ranking in rankings:
        for rank, name in enumerate(ranking, start=first_rank):
            totals[name] = totals.get(name, 0) + 1 / (Fraction(c) + rank)
    return [float(totals[name]) for name in "AB"]


def rank_fusion(keyword, dense, c):
    a, b = _fused([keyword, dense], c)
    return {"scores": [a, b], "winner": "A" if a > b else "B"}


def rank_fusion_mistakes(keyword, dense, c):
    def mean_rank(name):
        return np.mean([each.index(name) for each in (keyword, dense) if name in each])

    return {
        "scores": {
            "ranks-from-zero": _fused([keyword, dense], c, first_rank=0),
            "no-constant": _fused([keyword, dense], 0),
        },
        "winner": {"mean-rank": min("AB", key=mean_rank)},
    }


def _chunks(tokens, size, overlap):
    document = range(tokens)
    chunks = [document[:size]]
    while document[-1] not in chunks[-1]:
        chunks.append(document[chunks[-1].stop - overlap :][:size])
    return chunks


def chunk_count(tokens, size, overlap):
    chunks = _chunks(tokens, size, overlap)
    return {"stride": chunks[1][0] - chunks[0][0], "chunks": len(chunks)}


def chunk_count_mistakes(tokens, size, overlap):
    full = [chunk for chunk in _chunks(tokens, size, overlap) if len(chunk) == size]
    return {
        "stride": {"overlap-twice": len(range(overlap, size - overlap))},
        "chunks": {
            "no-overlap": len(_chunks(tokens, size, 0)),
            "rounded-down": len(full),
            "extra-chunk": len(range(0, tokens, size - overlap)),
        },
    }


def _gigabytes(shape, dtype):
    return np.broadcast_to(dtype(0), shape).nbytes / 1e9


def _scanned(n, lists, probes):
    """The vectors are dealt to the lists in turn."""
    return sum(len(range(first, n, lists)) for first in range(probes))


def vector_index_cost(n, d, m, lists, probes):
    return {
        "flat": _gigabytes((n, d), np.float32),
        "compressed": _gigabytes((n, m), np.uint8),
        "distances": lists + _scanned(n, lists, probes),
    }


def vector_index_cost_mistakes(n, d, m, lists, probes):
    return {
        "flat": {"bits-for-bytes": n * d * 32 / 1e9, "one-byte-each": _gigabytes((n, d), np.uint8)},
        "compressed": {"bits-for-bytes": n * m * 8 / 1e9},
        "distances": {
            "no-centroids": _scanned(n, lists, probes),
            "one-list": lists + _scanned(n, lists, 1),
        },
    }


def lsh_collision(degrees, r, b, items=100):
    """Tries evenly spaced hyperplanes in the pair's plane, which is exact for whole degrees."""
    normals = np.radians(np.arange(360) + 0.5)
    bit = np.mean(np.sign(np.cos(normals)) == np.sign(np.cos(normals - np.radians(degrees))))
    candidate = stats.binom.sf(0, b, stats.binom.pmf(r, r, bit))
    return {"bit": bit, "candidate": candidate, "found": items * candidate}


def lsh_collision_mistakes(degrees, r, b, items=100):
    return {
        "bit": {"cosine": np.cos(degrees * np.pi / 180), "differs": degrees / 180},
        "candidate": {
            "swapped": lsh_collision(degrees, b, r)["candidate"],
            "one-table": lsh_collision(degrees, r, 1)["candidate"],
        },
    }


def contrastive_loss(positive, negatives, tau):
    logits = np.array([positive, *negatives]) / tau
    return {"probability": softmax(logits)[0], "loss": -log_softmax(logits)[0]}


def contrastive_loss_mistakes(positive, negatives, tau):
    return {
        "probability": {
            "positive-left-out": np.exp(positive / tau) / np.exp(np.array(negatives) / tau).sum(),
            "times-temperature": contrastive_loss(positive, negatives, 1 / tau)["probability"],
        },
        "loss": {"no-minus": -contrastive_loss(positive, negatives, tau)["loss"]},
    }
