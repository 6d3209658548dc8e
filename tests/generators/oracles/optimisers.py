"""Simulations in exact fractions, linear filters and root finding."""

from fractions import Fraction
from itertools import count

import numpy as np
from scipy.optimize import brentq
from scipy.signal import lfilter
from scipy.signal.windows import hann
from scipy.stats import binom
from sklearn.metrics import mean_squared_error
from sklearn.utils import gen_batches


def exact(*numbers):
    return [Fraction(str(number)) for number in numbers]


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


def steps_to_converge(a, target, w0, eta, tolerance):
    path = errors(a, target, w0, eta)
    steps = next(n for n in count() if abs(next(path)) <= tolerance)
    return {**learning_rate_regime(a, target, w0, eta), "steps": steps}


def hessian_rate_limit(eigenvalues, eta):
    axes, _ = np.linalg.qr(np.vander(np.arange(len(eigenvalues)) + 1.0))
    hessian = axes @ np.diag(eigenvalues) @ axes.T

    def update(rate):
        return np.eye(len(axes)) - rate * hessian

    return {
        "multipliers": [axis @ update(eta) @ axis for axis in axes.T],
        "converges": np.linalg.norm(np.linalg.matrix_power(update(eta), 200), 2) < 1,
        "eta_limit": brentq(lambda rate: np.linalg.norm(update(rate), 2) - 1, 1e-6, 10),
    }


def minibatch_step(x, y, w, eta):
    above, below = (mean_squared_error(y, np.multiply(x, w + h)) for h in (1, -1))
    gradient = (above - below) / 2
    return {"gradient": gradient, "w": w - eta * gradient}


def updates_per_epoch(examples, batch, epochs, keep_last):
    used = [b for b in gen_batches(examples, batch) if keep_last or b.stop - b.start == batch]
    return {"per_epoch": len(used), "updates": len(used * epochs)}


def batch_noise(old, new, eta):
    """Takes each example's gradient to be a coin toss, and keeps the rate per example fixed."""
    before, after = (binom.std(size, 0.5) / size for size in (old, new))
    return {"noise_ratio": after / before, "compute_factor": new / old, "eta": eta / old * new}


def momentum(beta, gradient, steps):
    steady, zigzag = lfilter([1], [1, -beta], np.tile([[1, 1], [1, -1]], 1000) * gradient)
    return {"velocity": steady[steps - 1], "terminal": steady[-1], "alternating": abs(zigzag[-1])}


def nesterov_momentum(a, target, w0, eta, beta):
    """The two-point form, which has no velocity."""
    w1 = w0 - eta * slope(a, target, w0)
    coasted = w1 + beta * (w1 - w0)
    return {
        "w1": w1,
        "plain": coasted - eta * slope(a, target, w1),
        "nesterov": coasted - eta * slope(a, target, coasted),
    }


def adagrad(gradients, eta):
    length = np.linalg.norm(gradients)
    return {"accumulator": length**2, "step": eta * abs(gradients[-1]) / length}


def rmsprop(gradients, rho, eta):
    average = lfilter([1 - rho], [1, -rho], np.square(gradients))[-1]
    return {"accumulator": average, "step": eta * abs(gradients[-1]) / average**0.5}


def adam_moments(gradients, eta, beta1, beta2, eps):
    """A corrected moment is a weighted mean, with weights that fall by β a step of age."""
    ages = np.arange(len(gradients))[::-1]
    m_hat = np.average(gradients, weights=beta1**ages)
    v_hat = np.average(np.square(gradients), weights=beta2**ages)
    return {"m_hat": m_hat, "v_hat": v_hat, "step": eta * m_hat / (v_hat**0.5 + eps)}


def adam_first_step(gradient, eta, beta1, beta2, eps):
    m = np.average([0, abs(gradient)], weights=[beta1, 1 - beta1])
    v = np.average([0, gradient**2], weights=[beta2, 1 - beta2])
    step = adam_moments([gradient], eta, beta1, beta2, eps)["step"]
    return {"step": abs(step), "uncorrected": eta * m / (v**0.5 + eps)}


def adamw_decay(w, eta, weight_decay, m_hat, v_hat):
    """Shrinks the weight first and then steps, as PyTorch documents."""
    shrunk = w * (1 - eta * weight_decay)
    return {"decay": w - shrunk, "total": w - (shrunk - eta * m_hat * v_hat**-0.5)}


def cosine_schedule(eta_max, eta_min, period, t, warmup):
    """The annealing is the falling half of a Hann window."""
    span = period - warmup
    climb = np.linspace(0, eta_max, warmup, endpoint=False)
    fall = np.interp(hann(2 * span + 1)[span:], [0, 1], [eta_min, eta_max])
    return {"eta": np.concatenate([climb, fall])[t]}
