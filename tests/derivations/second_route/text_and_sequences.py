import numpy as np

from tests.derivations.second_route.numerics import derivative

MISTAKES = {
    "rnn-gradient-power": [
        ("flipped sign", 2, "n ln(w) - sum_i ln(s_i)"),
        ("dropped factor", 1, "w^2"),
        ("dropped factor", 2, "ln(w) + sum_i ln(s_i)"),
    ],
}


def rnn_gradient_power(rng):
    h0, x1, x2, x3 = rng.normal(size=4)
    w, slopes = rng.uniform(0.8, 1.5), rng.uniform(0.5, 1, size=5)

    def last_state(h):
        for x in (x1, x2, x3):
            h = w * h + x
        return h

    def one_unit(h):
        for slope in slopes:
            h = slope * (w * h + 1)
        return h

    unrolled = w**3 * h0 + w**2 * x1 + w * x2 + x3
    log_slope = np.log(derivative(one_unit, 0.3))
    return {
        "h3 = w^3 h0 + w^2 x1 + w x2 + x3": (unrolled, last_state(h0)),
        "w^3": (w**3, derivative(last_state, h0)),
        "n ln(w) + sum_i ln(s_i)": (len(slopes) * np.log(w) + np.log(slopes).sum(), log_slope),
    }
