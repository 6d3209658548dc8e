import numpy as np
from numpy.linalg import matrix_power

from tests.derivations.second_route.numerics import derivative

MISTAKES = {
    "rnn-gradient-power": [
        ("flipped sign", 2, "n ln(w) - sum_i ln(s_i)"),
        ("dropped factor", 1, "W^2"),
        ("dropped factor", 2, "ln(w) + sum_i ln(s_i)"),
    ],
}


def rnn_gradient_power(rng):
    weights, (h0, x1, x2, x3) = rng.normal(size=(3, 3)), rng.normal(size=(4, 3))
    w, slopes = rng.uniform(0.8, 1.5), rng.uniform(0.5, 1, size=5)

    def last_state(h):
        for x in (x1, x2, x3):
            h = weights @ h + x
        return h

    def one_unit(h):
        for slope in slopes:
            h = slope * (w * h + 1)
        return h

    cube = matrix_power(weights, 3)
    unrolled = cube @ h0 + matrix_power(weights, 2) @ x1 + weights @ x2 + x3
    log_slope = np.log(derivative(one_unit, 0.3))
    return {
        "h3 = W^3 h0 + W^2 x1 + W x2 + x3": (unrolled, last_state(h0)),
        "W^3": (cube, derivative(last_state, h0)),
        "sum_i ln(w s_i)": (np.log(w * slopes).sum(), log_slope),
        "n ln(w) + sum_i ln(s_i)": (len(slopes) * np.log(w) + np.log(slopes).sum(), log_slope),
    }
