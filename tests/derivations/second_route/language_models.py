import numpy as np
from scipy.special import expit, log_expit, log_softmax, rel_entr, softmax

from tests.derivations.second_route.numerics import derivative

MISTAKES = {
    "baseline-adds-no-bias": [
        ("flipped sign", 1, "delta_ij + p_j"),
        ("flipped sign", 2, "p_j (r_j + sum_i p_i r_i)"),
        ("dropped factor", 2, "r_j - sum_i p_i r_i"),
    ],
    "dpo-from-reward": [
        ("flipped sign", 1, "beta ln(p_i/q_i) - beta ln(Z)"),
        ("dropped factor", 1, "beta ln(p_i/q_i) + ln(Z)"),
        ("flipped sign", 2, "-ln(sigmoid(beta ln(p_j/q_j) - beta ln(p_i/q_i)))"),
        ("dropped factor", 2, "-ln(sigmoid(ln(p_i/q_i) - ln(p_j/q_j)))"),
    ],
}


def baseline_adds_no_bias(rng):
    z, r = rng.normal(size=(2, 4))
    b, p = rng.normal(), softmax(z)
    scores = derivative(log_softmax, z)
    gradient = derivative(lambda z: softmax(z) @ r, z)
    split = derivative(lambda z: z - np.log(np.exp(z).sum()), z)
    return {
        "d/dz_j (z_i - ln(sum_k exp(z_k)))": (split, scores),
        "delta_ij - p_j": (np.eye(4) - p, scores),
        "p_j (r_j - b) - p_j sum_i p_i (r_i - b)": (p * (r - b) - p * (p @ (r - b)), gradient),
        "p_j (r_j - sum_i p_i r_i)": (p * (r - p @ r), (p * (r - b)) @ scores),
    }


def dpo_from_reward(rng):
    r, q, beta = rng.normal(size=4), rng.dirichlet([5] * 4), rng.uniform(0.5, 2)
    total = q @ np.exp(r / beta)
    p = q * np.exp(r / beta) / total

    def objective(logits):
        return softmax(logits) @ r - beta * rel_entr(softmax(logits), q).sum()

    def pair_losses(rewards):
        return -np.log(expit(np.subtract.outer(rewards, rewards)))

    # The setting says that p is optimal, so the objective must be flat there.
    np.testing.assert_allclose(derivative(objective, np.log(p)), 0, atol=1e-7)
    losses = -log_expit(r[:, None] - r)
    return {
        "beta ln(exp(r_i/beta))": (beta * np.log(np.exp(r / beta)), r),
        "beta ln(p_i/q_i) + beta ln(Z)": (beta * np.log(p / q) + beta * np.log(total), r),
        "-ln(sigmoid(beta ln(Z p_i/q_i) - beta ln(Z p_j/q_j)))": (
            pair_losses(beta * np.log(total * p / q)),
            losses,
        ),
        "-ln(sigmoid(beta ln(p_i/q_i) - beta ln(p_j/q_j)))": (
            pair_losses(beta * np.log(p / q)),
            losses,
        ),
    }
