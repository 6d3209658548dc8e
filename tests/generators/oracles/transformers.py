from math import prod

import numpy as np
from scipy.optimize import brentq
from scipy.special import softmax


def _entries(*shapes):
    return sum(map(prod, shapes))


def _attend(query, keys, divisor):
    return softmax([np.vdot(query, key) / divisor for key in keys])


def attention_by_hand(query, keys, values):
    # Attention is a Gaussian kernel smoother in which each key also has a weight for its length.
    spread = 2 * len(query) ** 0.5
    gaps, lengths = np.square(np.subtract(keys, query)).sum(1), np.square(keys).sum(1)
    kernel = np.exp(-gaps / spread) * np.exp(lengths / spread)
    return {"weights": kernel / kernel.sum(), "output": np.average(values, weights=kernel)}


def attention_by_hand_mistakes(query, keys, values):
    scores = np.inner(keys, query) / len(query) ** 0.5
    return {
        "weights": {
            "unscaled": _attend(query, keys, 1),
            "divided-by-width": _attend(query, keys, len(query)),
            "no-exponentials": scores / sum(scores),
        },
        "output": {"plain-mean": np.mean(values), "scores-as-weights": np.inner(scores, values)},
    }


def _mask_row(scores, position, diagonal=0):
    return np.tri(len(scores), k=diagonal, dtype=bool)[position - 1]


def causal_mask_weights(scores, position):
    return {"weights": softmax(np.where(_mask_row(scores, position), scores, -np.inf))}


def causal_mask_weights_mistakes(scores, position):
    mask = _mask_row(scores, position)
    earlier = np.exp(scores) * _mask_row(scores, position, -1)
    return {
        "weights": {
            "zero-scores": softmax(mask * scores),
            "masked-after": mask * softmax(scores),
            "no-mask": softmax(scores),
            "masked-itself": earlier / earlier.sum(),
        }
    }


def _split_and_score(batch, length, width, heads):
    """The shapes of the queries and the scores. The scores need only one entry of each query."""
    queries = np.empty((batch, length, width), bool).reshape(batch, length, heads, -1)
    thin = queries.swapaxes(1, 2)[..., :1]
    return queries.shape, np.broadcast_shapes(thin.shape, thin.swapaxes(2, 3).shape)


def attention_shapes(batch, length, width, heads):
    queries, scores = _split_and_score(batch, length, width, heads)
    return {"head_width": queries[-1], "scores": prod(scores)}


def attention_shapes_mistakes(batch, length, width, heads):
    queries, scores = _split_and_score(batch, length, width, heads)
    one_head_queries, one_head_scores = _split_and_score(batch, length, width, 1)
    return {
        "head_width": {"full-width": one_head_queries[-1]},
        "scores": {
            "one-head": prod(one_head_scores),
            "one-sequence": prod(scores[1:]),
            "length-by-width": prod(queries),
        },
    }


def _block_matrices(width, hidden, heads, head_width):
    """Each head's query, key, value and output matrices, and then the feed-forward pair."""
    head = [(width, head_width)] * 3 + [(head_width, width)]
    return [*head * heads, (width, hidden), (hidden, width)]


def block_parameter_count(width, hidden, heads, blocks, vocabulary):
    block = _block_matrices(width, hidden, heads, width // heads)
    return {
        "block": _entries(*block) / 1e6,
        "total": _entries(*block * blocks, (vocabulary, width)) / 1e6,
    }


def block_parameter_count_mistakes(width, hidden, heads, blocks, vocabulary):
    block = _block_matrices(width, hidden, 1, width)
    return {
        "block": {
            "no-output-projection": _entries(*block[:3], *block[4:]) / 1e6,
            "times-heads": _entries(*_block_matrices(width, hidden, heads, width)) / 1e6,
            "one-feed-forward-matrix": _entries(*block[:-1]) / 1e6,
        },
        "total": {
            "no-embedding": _entries(*block * blocks) / 1e6,
            "untied": _entries(*block * blocks, (vocabulary, width), (width, vocabulary)) / 1e6,
        },
    }


def _products(length, width):
    """Each product of an a × b and a b × c matrix, as (a, b, c)."""
    layers = [(length, *shape) for shape in _block_matrices(width, 4 * width, 1, width)]
    return layers, [(length, width, length), (length, length, width)]


def attention_cost(length, width):
    def excess(length):
        layers, pairs = _products(length, width)
        return _entries(*pairs) - _entries(*layers)

    layers, pairs = _products(length, width)
    return {
        "layers": _entries(*layers) / 1e6,
        "pairs": _entries(*pairs) / 1e6,
        "crossover": brentq(excess, 1, 100 * width),
    }


def attention_cost_mistakes(length, width):
    layers, pairs = _products(length, width)
    return {
        "layers": {
            "no-feed-forward": _entries(*layers[:4]) / 1e6,
            "no-output-projection": _entries(*layers[:3], *layers[4:]) / 1e6,
        },
        "pairs": {"one-product": prod(pairs[0]) / 1e6, "no-width": 2 * length * length / 1e6},
        "crossover": {"equal-to-width": width},
    }


def _cache(layers, heads, head_width, tokens, batch, bytes_each):
    """An array with the cache's shape and type, which takes no memory."""
    shape = (batch, tokens, layers, len(["key", "value"]), heads, head_width)
    return np.broadcast_to(np.zeros((), f"i{bytes_each}"), shape)


def kv_cache_size(query_heads, kv_heads, **sizes):
    cache = _cache(heads=kv_heads, **sizes)
    return {"per_token": cache[0, 0].nbytes / 1024, "total": cache.nbytes / 1024**3}


def kv_cache_size_mistakes(query_heads, kv_heads, **sizes):
    cache = _cache(heads=kv_heads, **sizes)
    return {
        "per_token": {
            "keys-only": cache[0, 0, :, 0].nbytes / 1024,
            "query-heads": _cache(heads=query_heads, **sizes)[0, 0].nbytes / 1024,
            "one-layer": cache[0, 0, 0].nbytes / 1024,
        },
        "total": {"one-sequence": cache[0].nbytes / 1024**3, "gigabytes": cache.nbytes / 1e9},
    }


def _angles(position, width, base):
    return position * np.geomspace(1, 1 / base, width // 2, endpoint=False)


def _interleaved(angles):
    turns = np.exp(1j * angles)
    return np.column_stack([turns.imag, turns.real]).ravel()


def sinusoidal_position(position, width, base, index):
    angles = _angles(position, width, base)
    return {"angle": np.repeat(angles, 2)[index], "entry": _interleaved(angles)[index]}


def sinusoidal_position_mistakes(position, width, base, index):
    angles = _angles(position, width, base)
    return {
        "angle": {
            "odd-exponent": _angles(position, 2 * width, base)[index],
            "index-as-pair": _angles(position, 2 * width, base**2)[index],
        },
        "entry": {
            "swapped": _interleaved(angles)[index ^ 1],
            "degrees": _interleaved(angles * np.pi / 180)[index],
        },
    }


def _rotary(query, key, m, n, degrees):
    step = np.exp(1j * np.pi * degrees / 180)
    return (complex(*query) * step**m * np.conj(complex(*key) * step**n)).real


def rotary_score(query, key, m, n, degrees):
    return {
        "score": _rotary(query, key, m, n, degrees),
        "shifted": _rotary(query, key, m + 7, n + 7, degrees),
    }


def rotary_score_mistakes(query, key, m, n, degrees):
    return {
        "score": {
            "added-positions": _rotary(query, key, m, -n, degrees),
            "query-only": _rotary(query, key, m, 0, degrees),
            "clockwise": _rotary(query, key, m, n, -degrees),
        }
    }


def moe_active_parameters(shared_billions, layers, experts, expert_millions, chosen):
    sizes = np.full((layers, experts), expert_millions * 1e6)
    total = shared_billions * 1e9 + sizes.sum()
    return {
        "total": total / 1e9,
        "active": (total - sizes[:, chosen:].sum()) / 1e9,
        "memory": total * np.float16().nbytes / 1e9,
    }


def moe_active_parameters_mistakes(shared_billions, layers, experts, expert_millions, chosen):
    sizes = np.full((layers, experts), expert_millions / 1e3)
    used = sizes[:, :chosen].sum()
    return {
        "total": {"one-layer": shared_billions + sizes[0].sum(), "no-shared": sizes.sum()},
        "active": {
            "share-of-total": (shared_billions + sizes.sum()) / experts * chosen,
            "experts-only": used,
        },
        "memory": {"active-only": 2 * (shared_billions + used)},
    }
