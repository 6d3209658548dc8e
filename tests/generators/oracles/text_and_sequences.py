import re
from collections import Counter
from functools import cache, reduce

import numpy as np
from scipy.special import expit, logit
from scipy.stats import gmean
from sklearn.feature_extraction.text import TfidfVectorizer


def _count_and_idf(documents, term):
    vectoriser = TfidfVectorizer(smooth_idf=False, norm=None, token_pattern=r"\S+")
    weights = vectoriser.fit_transform(documents).toarray()
    column = vectoriser.vocabulary_[term.lower()]
    idf = vectoriser.idf_[column]
    return weights[:, column] / idf, idf - 1  # scikit-learn adds 1 to the IDF


def tf_idf(documents, term):
    counts, idf = _count_and_idf(documents, term)
    return {"df": round(len(documents) / np.exp(idf)), "weight": counts[0] * idf}


def tf_idf_mistakes(documents, term):
    counts, idf = _count_and_idf(documents, term)
    return {
        "df": {"occurrences": round(counts.sum())},
        "weight": {
            "inverted": counts[0] * np.log(np.mean(counts > 0)),
            "idf-only": idf,
            "no-log": counts[0] * np.exp(idf),
        },
    }


def _followers(sentences, first):
    """How often each token of the vocabulary follows the first word."""
    stream = " ".join(f"{sentence} </s>" for sentence in sentences).split()
    counts = dict.fromkeys(stream, 0)
    for place, token in enumerate(stream):
        if token == first:
            counts[stream[place + 1]] += 1
    return counts


def bigram_probability(sentences, first, second, alpha):
    counts = _followers(sentences, first)
    padded = {token: count + alpha for token, count in counts.items()}
    return {
        "unsmoothed": counts[second] / sum(counts.values()),
        "smoothed": padded[second] / sum(padded.values()),
    }


def bigram_probability_mistakes(sentences, first, second, alpha):
    counts, words = _followers(sentences, first), " ".join(sentences).split()
    seen = counts[second]
    return {
        "unsmoothed": {"all-words": seen / len(words), "second-word": seen / words.count(second)},
        "smoothed": {
            "alpha-once": (seen + alpha) / (sum(counts.values()) + alpha),
            "denominator-only": seen / sum(count + alpha for count in counts.values()),
        },
    }


def perplexity(probabilities, characters):
    return {
        "loss": -np.log2(gmean(probabilities)),
        "perplexity": 1 / gmean(probabilities),
        "per_character": -np.log2(np.prod(probabilities) ** (1 / characters)),
    }


def perplexity_mistakes(probabilities, characters):
    typical = gmean(probabilities)
    return {
        "loss": {"total": -np.log2(np.prod(probabilities)), "nats": -np.log(typical)},
        "perplexity": {
            "wrong-base": np.exp(-np.log2(typical)),
            "arithmetic-mean": len(probabilities) / sum(probabilities),
        },
        "per_character": {"mean-for-total": -np.log2(typical) / characters},
    }


def _written_out(words, counts):
    return " ".join(word for word, count in zip(words, counts, strict=True) for _ in range(count))


def _commonest_pair(text):
    return Counter(re.findall(r"(?=(\w\w))", text)).most_common(1)[0][0]


def _letters(text):
    return len(text.replace(" ", ""))


def bpe_merge(words, counts):
    text = _written_out(words, counts)
    pair = _commonest_pair(text)
    return {"pair": pair, "tokens": _letters(text.replace(pair, "#"))}


def bpe_merge_mistakes(words, counts):
    text = _written_out(words, counts)
    pair = _commonest_pair(text)
    in_one_word = (re.sub(rf"\b{word}\b", word.replace(pair, "#"), text) for word in words)
    return {
        "pair": {"ignored-counts": _commonest_pair(" ".join(words))},
        "tokens": {
            "removed-both": _letters(text.replace(pair, "")),
            "one-word": min(map(_letters, in_one_word)),
        },
    }


def _alignments(a, b):
    """The (gaps, substitutions) of every way to line the two words up."""

    @cache
    def rest(i, j):
        if i == len(a) or j == len(b):
            return {(len(a) - i + len(b) - j, 0)}
        cost = 0 if a[i] == b[j] else 1
        skipped = {(gaps + 1, changes) for gaps, changes in rest(i + 1, j) | rest(i, j + 1)}
        return skipped | {(gaps, changes + cost) for gaps, changes in rest(i + 1, j + 1)}

    return rest(0, 0)


def edit_distance(a, b):
    return {"distance": min(map(sum, _alignments(a, b)))}


def edit_distance_mistakes(a, b):
    same = [place for place in range(min(len(a), len(b))) if a[place] == b[place]]
    doubled = min(gaps + 2 * changes for gaps, changes in _alignments(a, b))
    by_position = max(len(a), len(b)) - len(same)
    return {"distance": {"by-position": by_position, "substitution-costs-two": doubled}}


def _crossed_off(candidate, reference):
    """Crosses each candidate word off the reference. Returns the matches and both lengths."""
    left = reference.split()
    for word in candidate.split():
        if word in left:
            left.remove(word)
    r = len(reference.split())
    return r - len(left), len(candidate.split()), r


def bleu_and_rouge(candidate, reference):
    matches, c, r = _crossed_off(candidate, reference)
    bleu = matches / c if c > r else matches / c / np.exp((r - c) / c)
    return {"matches": matches, "bleu": bleu, "rouge": _crossed_off(reference, candidate)[0] / r}


def bleu_and_rouge_mistakes(candidate, reference):
    matches, c, r = _crossed_off(candidate, reference)
    return {
        "matches": {"not-clipped": np.isin(candidate.split(), reference.split()).sum()},
        "bleu": {"no-penalty": matches / c, "rewarded-length": matches / c * np.exp((c - r) / c)},
        "rouge": {"precision": matches / c},
    }


def _last_state(weights, state, inputs):
    return reduce(lambda h, x: np.dot(weights, [h, x, 1]).clip(0), inputs, state)


def rnn_steps(w, u, b, h0, x1, x2):
    return {"h1": _last_state([w, u, b], h0, [x1]), "h2": _last_state([w, u, b], h0, [x1, x2])}


def rnn_steps_mistakes(w, u, b, h0, x1, x2):
    return {
        "h1": {
            "swapped-weights": _last_state([u, w, b], h0, [x1]),
            "no-relu": np.dot([w, u, b], [h0, x1, 1]),
        },
        "h2": {"restarted": _last_state([w, u, b], h0, [x2])},
    }


def lstm_step(f, i, o, g, c):
    """Runs a cell with zero weights, whose biases give these gates and this candidate."""
    forget, write, read = expit(logit([f, i, o]))
    cell = np.dot([forget, write], [c, g])
    return {"cell": cell, "hidden": read * (2 * expit(2 * cell) - 1)}


def lstm_step_mistakes(f, i, o, g, c):
    return {
        "cell": {
            "forget-reversed": lstm_step(1 - f, i, o, g, c)["cell"],
            "no-input-gate": lstm_step(f, 1, o, g, c)["cell"],
        },
        "hidden": {
            "no-tanh": o * lstm_step(f, i, o, g, c)["cell"],
            "old-cell": lstm_step(1, 0, o, g, c)["hidden"],
        },
    }


_GATES = {"plain": [], "GRU": ["reset", "update"], "LSTM": ["forget", "input", "output"]}


def _entries(maps, *shapes):
    return sum(np.empty(shape).size for _ in maps for shape in shapes)


def recurrent_parameter_count(d, h, cell, length):
    return {"parameters": _entries([*_GATES[cell], "candidate"], (h, d), (h, h), h)}


def recurrent_parameter_count_mistakes(d, h, cell, length):
    maps = [*_GATES[cell], "candidate"]
    return {
        "parameters": {
            "per-step": _entries(maps * length, (h, d), (h, h), h),
            "no-bias": _entries(maps, (h, d), (h, h)),
            "no-recurrence": _entries(maps, (h, d), h),
            "gates-only": _entries(_GATES[cell], (h, d), (h, h), h),
            "one-block": _entries(["candidate"], (h, d), (h, h), h),
        }
    }
