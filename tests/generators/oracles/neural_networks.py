import math
import statistics
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
from scipy import stats
from scipy.linalg import norm
from scipy.special import expit, logit
from sklearn.neural_network import MLPRegressor

from tests.generators.differences import slope

RELU_MEAN_SQUARE = stats.halfnorm.moment(2) / 2  # for a standard normal input
UNIFORM_SD = stats.uniform(-1, 2).std()


def relu_layer(x, rows, biases):
    return [
        max(0, math.fsum([*np.multiply(row, x), bias]))
        for row, bias in zip(rows, biases, strict=True)
    ]


def mlp_forward(x, weights, b, v, c):
    network = MLPRegressor(activation="relu")
    network.coefs_ = [np.array(weights, dtype=float).T, np.array([v], dtype=float).T]
    network.intercepts_ = [np.array(b, dtype=float), np.array([c], dtype=float)]
    network.n_layers_, network.out_activation_ = 3, "identity"
    return {"hidden": relu_layer(x, weights, b), "output": network.predict([x])[0]}


def mlp_forward_mistakes(x, weights, b, v, c):
    return {
        "hidden": {
            "no-relu": np.dot(weights, x) + b,
            "transposed": relu_layer(x, zip(*weights, strict=True), b),
            "no-bias": relu_layer(x, weights, [0] * len(b)),
        },
        "output": {"no-output-bias": np.dot(v, relu_layer(x, weights, b)), "relu-on-output": 0},
    }


def connections(widths):
    return sum(np.empty(shape, dtype=bool).size for shape in pairwise(widths))


def mlp_parameter_count(widths):
    # A bias is the weight on one more input, whose value is always 1.
    total = sum(connections([inputs + 1, outputs]) for inputs, outputs in pairwise(widths))
    return {"weights": connections(widths), "total": total}


def mlp_parameter_count_mistakes(widths):
    weights = connections(widths)
    return {
        "weights": {
            "all-multiplied": math.prod(widths),
            "no-output-layer": connections(widths[:-1]),
        },
        "total": {
            "no-biases": weights,
            "bias-per-input": weights + sum(widths[:-1]),
            "bias-per-layer": weights + len(widths) - 1,
        },
    }


def activation_and_input(activation, value, alpha):
    if activation == "sigmoid":
        return expit, logit(value)
    if activation == "tanh":
        return math.tanh, math.atanh(value)
    return lambda z: max(z, alpha * z), value


def activation_slopes(activation, value, upstream, alpha=0.01):
    function, z = activation_and_input(activation, value, alpha)
    return {"slope": slope(function, z), "gradient": slope(lambda z: upstream * function(z), z)}


def activation_slopes_mistakes(activation, value, upstream, alpha=0.01):
    function, z = activation_and_input(activation, value, alpha)
    return {
        "slope": {
            "applied-again": slope(function, value),
            "tanh-formula": (1 - value) * (1 + value),
            "sigmoid-formula": value - value**2,
            "wrong-side": slope(function, -z),
            "output": function(z),
            "plain-relu": 0,
        },
        "gradient": {"added": upstream + slope(function, z)},
    }


def backprop_two_layers(x, w, b, v, target):
    x, w, b, v, target = (Fraction(str(each)) for each in (x, w, b, v, target))
    step = Fraction(1, 10**6)

    def loss(y):
        return (y - target) ** 2 / 2

    h = max(w * x + b, 0)
    dw = slope(lambda w: loss(v * max(w * x + b, 0)), w, step)
    return {
        "dy": float(slope(loss, v * h, step)),
        "dv": float(slope(lambda v: loss(v * h), v, step)),
        "dw": float(dw) if h else 0,  # The prompt fixes the slope at the kink.
    }


def backprop_two_layers_mistakes(x, w, b, v, target):
    dy = backprop_two_layers(x, w, b, v, target)["dy"]
    return {
        "dy": {"wrong-sign": -dy, "no-half": 2 * dy, "no-relu": v * (w * x + b) - target},
        "dv": {"pre-activation": dy * (w * x + b), "used-x": dy * x},
        "dw": {"through-inactive": dy * v * x, "dropped-v": dy * x, "dropped-x": dy * v},
    }


def backprop_branching(a, b, c, first, second):
    left, right = getattr(np, first), getattr(np, second)
    return {
        "du": slope(lambda u: u * right(a, c), left(a, b), 0.5),
        "da": slope(lambda a: left(a, b) * right(a, c), a, 0.5),  # exact for a quadratic
    }


def backprop_branching_mistakes(a, b, c, first, second):
    left, right = getattr(np, first), getattr(np, second)
    only_u = slope(lambda moved: left(moved, b) * right(a, c), a, 0.5)
    only_v = slope(lambda moved: left(a, b) * right(moved, c), a, 0.5)
    return {
        "du": {"own-value": left(a, b)},
        "da": {"only-u": only_u, "only-v": only_v, "paths-multiplied": only_u * only_v},
    }


def gradient_through_depth(layers, w, s, upstream=1):
    def plain(h):
        for _ in range(layers):
            h = s * math.tanh(w * h)  # At 0, this activation has the slope s.
        return upstream * h

    # With skips, the gradient is the sum over every choice of the layers to go around.
    paths = product([1, w * s], repeat=layers)
    return {"plain": slope(plain, 0, 1e-9), "skip": upstream * sum(map(math.prod, paths))}


def gradient_through_depth_mistakes(layers, w, s, upstream=1):
    return {
        "plain": {
            "layers-added": upstream * sum([w * s] * layers),
            "no-activation": upstream * math.prod([w] * layers),
        },
        "skip": {
            "one-skip": upstream * (1 + (w * s) ** layers),
            "layers-added": upstream * sum([1 + w * s] * layers),
        },
    }


def init_scale(fan_in, fan_out, scheme):
    # He preserves the variance through ReLU. Glorot compromises between the two passes.
    he = 1 / (fan_in * RELU_MEAN_SQUARE)
    glorot = statistics.harmonic_mean([1 / fan_in, 1 / fan_out])
    sd = math.sqrt(he if scheme == "he" else glorot)
    return {"sd": sd, "bound": sd / UNIFORM_SD}


def init_scale_mistakes(fan_in, fan_out, scheme):
    sd = init_scale(fan_in, fan_out, scheme)["sd"]
    other = init_scale(fan_in, fan_out, "glorot" if scheme == "he" else "he")["sd"]
    return {
        "sd": {"variance": sd**2, "other-scheme": other, "no-two": math.sqrt(sd**2 / 2)},
        "bound": {"same-as-sd": sd, "no-root": 3 * sd},
    }


def dropout_scaling(a, mask, p):
    scale = 1 / stats.bernoulli.pmf(0, p)  # the one factor that keeps the mean
    training = [scale * value if keep else 0 for value, keep in zip(a, mask, strict=True)]
    return {"training": training, "evaluation": a}


def dropout_scaling_mistakes(a, mask, p):
    kept = np.where(mask, a, 0)
    return {
        "training": {"not-scaled": kept, "divided-by-p": kept / p, "multiplied": kept - p * kept},
        "evaluation": {
            "scaled-down": np.multiply(a, 1 - p),
            "scaled-up": np.divide(a, 1 - p),
            "masked": kept,
        },
    }


def first_z_score(values, spread=statistics.pstdev):
    return (values[0] - statistics.fmean(values)) / spread(values)


def batch_norm_forward(x, gamma, beta, running_mean, running_variance, mode):
    running = statistics.NormalDist(running_mean, math.sqrt(running_variance))
    normalised = stats.zscore(x)[0] if mode == "training" else running.zscore(x[0])
    return {"normalised": normalised, "output": np.polyval([gamma, beta], normalised)}


def batch_norm_forward_mistakes(x, gamma, beta, running_mean, running_variance, mode):
    by_running = (x[0] - running_mean) / math.sqrt(running_variance)
    if mode == "training":
        normalised, no_root = first_z_score(x), first_z_score(x, statistics.pvariance)
    else:
        normalised, no_root = by_running, (x[0] - running_mean) / running_variance
    return {
        "normalised": {
            "no-root": no_root,
            "sample-variance": first_z_score(x, statistics.stdev),
            "running-statistics": by_running,
            "batch-statistics": first_z_score(x),
        },
        "output": {"shift-first": gamma * (normalised + beta)},
    }


def layer_norm_forward(rows):
    row = rows[0]
    # RMS normalisation puts the row on the sphere whose radius is the root of its size.
    return {"layer": first_z_score(row), "rms": row[0] / norm(row) * math.sqrt(len(row))}


def layer_norm_forward_mistakes(rows):
    row = rows[0]
    return {
        "layer": {
            "used-column": first_z_score([each[0] for each in rows]),
            "sample-variance": first_z_score(row, statistics.stdev),
            "no-root": first_z_score(row, statistics.pvariance),
        },
        "rms": {
            "centred": first_z_score(row, lambda row: norm(row) / math.sqrt(len(row))),
            "unit-length": row[0] / norm(row),
        },
    }


def clip_by_norm(g, limit):
    length = math.hypot(*g)
    return {
        "norm": length,
        "clipped": g if length <= limit else [limit * each / length for each in g],
    }


def clip_by_norm_mistakes(g, limit):
    direction = np.divide(g, norm(g))
    return {
        "norm": {"no-root": norm(g) ** 2, "l1-norm": norm(g, 1)},
        "clipped": {
            "by-value": [max(-limit, min(limit, each)) for each in g],
            "scaled-up": limit * direction,
            "unit-length": direction,
        },
    }
