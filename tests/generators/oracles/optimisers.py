"""Simulations in decimal arithmetic, linear filters and root finding."""

from decimal import Decimal
from itertools import count

import numpy as np
from scipy.optimize import brentq
from scipy.signal import lfilter
from scipy.signal.windows import hann
from scipy.spatial.distance import sqeuclidean
from scipy.stats import binom
from sklearn.utils import gen_batches


def exact(*numbers):
    return [Decimal(str(number)) for number in numbers]


def slope(a, target, w):
    """A central difference, which is exact on a quadratic."""
    return (a * (w + 1 - target) ** 2 - a * (w - 1 - target) ** 2) / 2


def errors(a, target, w0, eta):
    a, target, w, eta = exact(a, target, w0, eta)
    while True:
        yield w - target
        w -= eta * slope(a, target, w)


def rate_that_turns_an_error_of_one_into(error, a):
    return brentq(lambda eta: 1 - eta * slope(a, 0, 1) - error, 0, 100)


def gradient_descent(a, target, w0, eta, steps):
    path = errors(a, target, w0, eta)
    last = [next(path) for _ in range(steps + 1)][-1]
    return {"w": target + float(last), "eta_limit": rate_that_turns_an_error_of_one_into(-1, a)}


def gradient_descent_mistakes(a, target, w0, eta, steps):
    def descend(rate, updates):
        w = w0
        for _ in range(updates):
            w -= rate * slope(a, target, w)
        return w

    return {
        "w": {
            "lost-two": descend(eta / 2, steps),
            "uphill": descend(-eta, steps),
            "stale-gradient": w0 - steps * eta * slope(a, target, w0),
            "one-step-short": descend(eta, steps - 1),
        },
        "eta_limit": {
            "coefficient-as-curvature": 2 / a,
            "one-over-curvature": 1 / (2 * a),
            "inverted": 2 * a / 2,
        },
    }


def learning_rate_regime(a, target, w0, eta):
    path = errors(a, target, w0, eta)
    start, first, second = next(path), next(path), next(path)
    if first == 0:
        outcome = "It lands on the minimum in one step"
    elif second == start:
        outcome = "It hops between two points for ever"
    elif abs(second) > abs(start):
        outcome = "It diverges, further away each step"
    elif (first > 0) == (start > 0):
        outcome = "It converges gradually, from one side"
    else:
        outcome = "It converges, changing side each step"
    return {
        "multiplier": float(first / start),
        "regime": outcome,
        "eta_one_step": rate_that_turns_an_error_of_one_into(0, a),
    }


def learning_rate_regime_mistakes(a, target, w0, eta):
    curvature = 2 * a
    return {
        "multiplier": {
            "lost-two": 1 - eta * a,
            "uphill": 1 + eta * curvature,
            "share-removed": eta * curvature,
        },
        "regime": {
            "overshoot-as-divergence": "It diverges, further away each step",
            "overshoot-as-convergence": "It converges, changing side each step",
        },
        "eta_one_step": {"stability-limit": 2 / curvature, "inverted": curvature},
    }


def steps_to_converge(a, target, w0, eta, tolerance):
    (tolerance,) = exact(tolerance)
    path = errors(a, target, w0, eta)
    steps = next(n for n in count() if abs(next(path)) <= tolerance)
    return {**learning_rate_regime(a, target, w0, eta), "steps": steps}


def steps_to_converge_mistakes(a, target, w0, eta, tolerance):
    start, factor = abs(w0 - target), abs(1 - eta * 2 * a)

    def updates(error, factor):
        return next(n for n in count() if error * factor**n <= tolerance)

    return {
        **learning_rate_regime_mistakes(a, target, w0, eta),
        "steps": {
            "rounded-down": updates(start, factor) - 1,
            "start-ignored": updates(1, factor),
            "loss-factor": updates(start, factor**2),
        },
    }


def hessian_rate_limit(eigenvalues, eta):
    axes, _ = np.linalg.qr(np.vander(np.arange(len(eigenvalues)) + 1.0))
    hessian = axes @ np.diag(eigenvalues) @ axes.T

    def update(rate):
        return np.eye(len(axes)) - rate * hessian

    return {
        "multipliers": [axis @ update(eta) @ axis for axis in axes.T],
        "converges": np.linalg.norm(np.linalg.matrix_power(update(eta), 200), 2) < 1,
        "eta_limit": brentq(lambda rate: np.linalg.eigvalsh(update(rate)).min() + 1, 0, 10),
    }


def hessian_rate_limit_mistakes(eigenvalues, eta):
    removed = np.multiply(eta, eigenvalues)
    return {
        "multipliers": {"extra-two": 1 - 2 * removed, "share-removed": removed},
        "eta_limit": {
            "flattest": 2 / min(eigenvalues),
            "trace": 2 / sum(eigenvalues),
            "one-over-curvature": 1 / max(eigenvalues),
        },
    }


def minibatch_step(x, y, w, eta):
    above, below = (sqeuclidean(y, np.multiply(x, w + h)) / len(y) for h in (1, -1))
    gradient = (above - below) / 2
    return {"gradient": gradient, "w": w - eta * gradient}


def minibatch_step_mistakes(x, y, w, eta):
    slopes = 2 * (np.multiply(w, x) - y)
    gradient = (slopes * x).mean()
    return {
        "gradient": {
            "summed": slopes @ x,
            "lost-two": gradient / 2,
            "sign": -gradient,
            "no-chain-rule": slopes.mean(),
        },
        "w": {"uphill": w + eta * gradient, "no-rate": w - gradient},
    }


def updates_per_epoch(examples, batch, epochs, keep_last):
    used = [b for b in gen_batches(examples, batch) if keep_last or b.stop - b.start == batch]
    return {"per_epoch": len(used), "updates": len(used * epochs)}


def updates_per_epoch_mistakes(examples, batch, epochs, keep_last):
    rounded = np.ceil if keep_last else np.floor
    kept, dropped = np.ceil(examples / batch), np.floor(examples / batch)
    return {
        "per_epoch": {"partial-kept": kept, "partial-dropped": dropped},
        "updates": {
            "partial-kept": kept * epochs,
            "partial-dropped": dropped * epochs,
            "one-epoch": rounded(examples / batch),
            "rounded-at-the-end": rounded(examples * epochs / batch),
        },
    }


def batch_noise(old, new, eta):
    """Takes each example's gradient to be a coin toss, and keeps the rate per example fixed."""
    before, after = (binom.std(size, 0.5) / size for size in (old, new))
    return {"noise_ratio": after / before, "compute_factor": new / old, "eta": eta / old * new}


def batch_noise_mistakes(old, new, eta):
    growth = new / old
    return {
        "noise_ratio": {
            "no-root": 1 / growth,
            "inverted": growth**0.5,
            "old-batch-ignored": new**-0.5,
        },
        "compute_factor": {"inverted": 1 / growth, "rooted": growth**0.5},
        "eta": {"root-scaling": eta * growth**0.5, "divided": eta / growth},
    }


def momentum(beta, gradient, steps):
    steady, zigzag = lfilter([1], [1, -beta], np.tile([[1, 1], [1, -1]], 1000) * gradient)
    return {"velocity": steady[steps - 1], "terminal": steady[-1], "alternating": abs(zigzag[-1])}


def momentum_mistakes(beta, gradient, steps):
    velocity, limit = sum(gradient * beta**age for age in range(steps)), gradient / (1 - beta)
    return {
        "velocity": {
            "average-form": (1 - beta) * velocity,
            "no-decay": steps * gradient,
            "limit": limit,
            "gradient-decayed": beta * velocity,
        },
        "terminal": {
            "average-form": gradient,
            "over-beta": gradient / beta,
            "gradient-decayed": beta * limit,
        },
        "alternating": {
            "average-form": (1 - beta) * abs(gradient) / (1 + beta),
            "cancels": 0,
            "signs-ignored": abs(limit),
        },
    }


def nesterov_momentum(a, target, w0, eta, beta):
    """The two-point form, which has no velocity."""
    w1 = w0 - eta * slope(a, target, w0)
    coasted = w1 + beta * (w1 - w0)
    return {
        "w1": w1,
        "plain": coasted - eta * slope(a, target, w1),
        "nesterov": coasted - eta * slope(a, target, coasted),
    }


def nesterov_momentum_mistakes(a, target, w0, eta, beta):
    v = slope(a, target, w0)
    w1 = w0 - eta * v

    def with_gradient_at(w):
        return w1 - eta * (beta * v + slope(a, target, w))

    return {
        "w1": {"lost-two": w0 - eta * v / 2, "uphill": w0 + eta * v},
        "plain": {
            "no-momentum": w1 - eta * slope(a, target, w1),
            "stale-gradient": with_gradient_at(w0),
        },
        "nesterov": {
            "no-look-ahead": with_gradient_at(w1),
            "looked-back": with_gradient_at(w1 + eta * beta * v),
        },
    }


def adagrad(gradients, eta):
    length = np.linalg.norm(gradients)
    return {"accumulator": length**2, "step": eta * abs(gradients[-1]) / length}


def adagrad_mistakes(gradients, eta):
    squares, total, move = np.square(gradients), sum(gradients), eta * abs(gradients[-1])
    return {
        "accumulator": {"unsquared": total, "square-of-sum": total**2, "averaged": squares.mean()},
        "step": {
            "no-root": move / squares.sum(),
            "no-history": eta,
            "unsquared": move / np.sqrt(total),
            "newest-left-out": move / np.sqrt(squares[:-1].sum()),
        },
    }


def moving_average(values, decay):
    return lfilter([1 - decay], [1, -decay], values)[-1]


def rmsprop(gradients, rho, eta):
    average = moving_average(np.square(gradients), rho)
    return {"accumulator": average, "step": eta * abs(gradients[-1]) / average**0.5}


def rmsprop_mistakes(gradients, rho, eta):
    squares, move = np.square(gradients), eta * abs(gradients[-1])
    wrong = {
        "rho-swapped": moving_average(squares, 1 - rho),
        "adagrad-sum": squares.sum(),
        "no-history": (1 - rho) * squares[-1],
    }
    steps = {slip: move / np.sqrt(accumulator) for slip, accumulator in wrong.items()}
    return {"accumulator": wrong, "step": {**steps, "no-root": move / moving_average(squares, rho)}}


def adam_moments(gradients, eta, beta1, beta2, eps):
    """A corrected moment is a weighted mean, with weights that fall by β a step of age."""
    ages = np.arange(len(gradients))[::-1]
    m_hat = np.average(gradients, weights=beta1**ages)
    v_hat = np.average(np.square(gradients), weights=beta2**ages)
    return {"m_hat": m_hat, "v_hat": v_hat, "step": eta * m_hat / (v_hat**0.5 + eps)}


def adam_moments_mistakes(gradients, eta, beta1, beta2, eps):
    m, v = moving_average(gradients, beta1), moving_average(np.square(gradients), beta2)
    m_hat, v_hat, step = adam_moments(gradients, eta, beta1, beta2, eps).values()
    return {
        "m_hat": {"uncorrected": m, "no-power": m / (1 - beta1)},
        "v_hat": {"uncorrected": v, "no-power": v / (1 - beta2), "square-of-mean": m_hat**2},
        "step": {
            "uncorrected": eta * m / (v**0.5 + eps),
            "no-root": eta * m_hat / (v_hat + eps),
            "always-eta": eta * np.sign(m_hat),
            "sign": -step,
        },
    }


def adam_first_step(gradient, eta, beta1, beta2, eps):
    m = np.average([0, abs(gradient)], weights=[beta1, 1 - beta1])
    v = np.average([0, gradient**2], weights=[beta2, 1 - beta2])
    step = adam_moments([gradient], eta, beta1, beta2, eps)["step"]
    return {"step": abs(step), "uncorrected": eta * m / (v**0.5 + eps)}


def adam_first_step_mistakes(gradient, eta, beta1, beta2, eps):
    m_hat, v_hat = abs(gradient), gradient**2
    m, v = (1 - beta1) * m_hat, (1 - beta2) * v_hat

    def step(first, second):
        return eta * first / (second**0.5 + eps)

    return {
        "step": {
            "uncorrected": step(m, v),
            "only-m-corrected": step(m_hat, v),
            "only-v-corrected": step(m, v_hat),
            "no-root": eta * m_hat / (v_hat + eps),
        },
        "uncorrected": {
            "corrected": step(m_hat, v_hat),
            "only-v-corrected": step(m, v_hat),
            "no-root": eta * m / (v + eps),
        },
    }


def adamw_decay(w, eta, weight_decay, m_hat, v_hat):
    """Shrinks the weight first and then steps, as PyTorch documents."""
    shrunk = w * (1 - eta * weight_decay)
    return {"decay": w - shrunk, "total": w - (shrunk - eta * m_hat * v_hat**-0.5)}


def adamw_decay_mistakes(w, eta, weight_decay, m_hat, v_hat):
    decay, step = eta * weight_decay * w, eta * m_hat / v_hat**0.5
    return {
        "decay": {
            "no-rate": weight_decay * w,
            "extra-two": 2 * decay,
            "no-weight": eta * weight_decay,
            "sign": -decay,
        },
        "total": {
            "no-decay": step,
            "coupled": step + decay / v_hat**0.5,
            "no-root": eta * m_hat / v_hat + decay,
            "sign": -(step + decay),
        },
    }


def cosine_schedule(eta_max, eta_min, period, t, warmup):
    """The annealing is the falling half of a Hann window."""
    span = period - warmup
    climb = np.linspace(0, eta_max, warmup, endpoint=False)
    fall = np.interp(hann(2 * span + 1)[span:], [0, 1], [eta_min, eta_max])
    return {"eta": np.concatenate([climb, fall])[t]}


def cosine_schedule_mistakes(eta_max, eta_min, period, t, warmup):
    progress = (t - warmup) / (period - warmup)
    angle = np.pi * progress

    def rate(share):
        return eta_min + (eta_max - eta_min) * share

    return {
        "eta": {
            "linear": rate(1 - progress),
            "degrees": rate((1 + np.cos(np.radians(angle))) / 2),
            "no-half": rate(1 + np.cos(angle)),
            "rising": rate((1 - np.cos(angle)) / 2),
            "warm-up-ignored": rate((1 + np.cos(np.pi * t / period)) / 2),
            "floor-ignored": eta_max * (1 + np.cos(angle)) / 2,
            "whole-run": eta_max * t / period,
        }
    }
