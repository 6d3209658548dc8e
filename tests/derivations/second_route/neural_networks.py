import numpy as np

from tests.derivations.second_route.numerics import Outcomes, derivative, root, skewed

MISTAKES = {
    "linear-layers-collapse": [
        ("swapped product", 1, "W1 W2"),
        ("flipped sign", 2, "W2 b1 - b2"),
        ("dropped factor", 1, "W2"),
        ("dropped factor", 2, "b1 + b2"),
    ],
    "dense-layer-gradient": [
        ("flipped sign", 1, "-X^T G"),
        ("dropped factor", 1, "dL/dW_lj = sum_i G_ij"),
        ("missing transpose", 1, "X G"),
        ("swapped product", 1, "G X^T"),
        ("swapped product", 1, "G^T X"),
    ],
    "dense-layer-input-gradient": [
        ("flipped sign", 1, "-G W^T"),
        ("dropped factor", 1, "dL/dX_il = sum_j G_ij"),
        ("missing transpose", 1, "G W"),
        ("swapped product", 1, "W^T G"),
        ("swapped product", 1, "W G^T"),
    ],
    "softmax-jacobian": [
        ("flipped sign", 1, "diag(p) + p p^T"),
        ("dropped factor", 1, "dp_i/dz_j = δ_ij - p_j"),
        ("missing transpose", 1, "diag(p) - p p"),
        ("swapped product", 1, "diag(p) - p^T p"),
    ],
    "softmax-ce-gradient": [
        ("flipped sign", 1, "y - p"),
        ("dropped factor", 1, "dL/dz_j = -y_j + exp(z_j)"),
    ],
    "he-variance": [
        ("flipped sign", 1, "-n v q/2"),
        ("dropped factor", 1, "n v q"),
        ("dropped factor", 2, "v = 1/n"),
    ],
    "dropout-keeps-mean": [
        ("dropped factor", 1, "a*E[m]"),
        ("flipped sign", 2, "a^2*p/(1 + p)"),
        ("dropped factor", 2, "a^2/(1 - p)*Var(m)"),
    ],
}


def linear_layers_collapse(rng):
    first, second = rng.normal(size=(4, 3)), rng.normal(size=(2, 4))
    x, b1, b2 = rng.normal(size=3), rng.normal(size=4), rng.normal(size=2)

    def network(x):
        return second @ (first @ x + b1) + b2

    at_zero = network(np.zeros(3))
    columns = [network(axis) - at_zero for axis in np.eye(3)]
    return {
        "y = W2 W1 x + W2 b1 + b2": (second @ first @ x + second @ b1 + b2, network(x)),
        "W2 W1": (second @ first, np.column_stack(columns)),
        "W2 b1 + b2": (second @ b1 + b2, at_zero),
    }


def dense_layer(rng):
    """Returns X, W and G."""
    return rng.normal(size=(5, 3)), rng.normal(size=(3, 2)), rng.normal(size=(5, 2))


def softmax(z):
    return np.exp(z) / np.exp(z).sum()


def dense_layer_gradient(rng):
    x, w, g = dense_layer(rng)
    gradient = derivative(lambda w: np.sum(g * (x @ w)), w)
    return {
        "dL/dW_lj = sum_i X_il G_ij": (np.einsum("il,ij->lj", x, g), gradient),
        "X^T G": (x.T @ g, gradient),
    }


def dense_layer_input_gradient(rng):
    x, w, g = dense_layer(rng)
    gradient = derivative(lambda x: np.sum(g * (x @ w)), x)
    return {
        "dL/dX_il = sum_j G_ij W_lj": (np.einsum("ij,lj->il", g, w), gradient),
        "G W^T": (g @ w.T, gradient),
    }


def softmax_jacobian(rng):
    z = rng.normal(size=5)
    p, jacobian = softmax(z), derivative(softmax, z)
    return {
        "ln(p_i) = z_i - ln(sum_k exp(z_k))": (z - np.log(np.exp(z).sum()), np.log(p)),
        "dp_i/dz_j = p_i (δ_ij - p_j)": (p[:, None] * (np.eye(5) - p[None, :]), jacobian),
        "diag(p) - p p^T": (np.diag(p) - np.outer(p, p), jacobian),
    }


def softmax_ce_gradient(rng):
    z, y = rng.normal(size=5), rng.dirichlet(np.ones(5))

    def loss(z):
        return -np.sum(y * np.log(softmax(z)))

    gradient, total = derivative(loss, z), np.exp(z).sum()
    return {
        "L = -y^T z + ln(sum_k exp(z_k))": (-y @ z + np.log(total), loss(z)),
        "dL/dz_j = -y_j + exp(z_j)/(sum_k exp(z_k))": (-y + np.exp(z) / total, gradient),
        "p - y": (softmax(z) - y, gradient),
    }


def he_variance(rng):
    n, v = 3, rng.uniform(0.5, 2)
    small, large = rng.uniform(0.5, 2, size=2)
    symmetric = [-large, -small, 0, small, large], [0.1, 0.3, 0.2, 0.3, 0.1]
    outcomes = Outcomes(*[skewed(rng, mean=0, variance=1)] * n, *[symmetric] * n)
    unit_weights, z = np.split(outcomes.values, 2)
    w, relu, q = np.sqrt(v) * unit_weights, np.maximum(z, 0), outcomes.var(z[0])

    def variance(v):
        return outcomes.var(np.sum(np.sqrt(v) * unit_weights * relu, axis=0))

    steady = root(lambda v: variance(v) - q, 0, 10)
    return {
        "sum_i Var(w_i relu(z_i))": (sum(map(outcomes.var, w * relu)), variance(v)),
        "sum_i E[w_i^2] E[relu(z_i)^2]": (
            outcomes.mean(w**2) @ outcomes.mean(relu**2),
            variance(v),
        ),
        "n v q/2": (n * v * q / 2, variance(v)),
        "n v/2 = 1": (n * steady / 2, 1),
        "v = 2/n": (steady, 2 / n),
    }


def dropout_keeps_mean(rng):
    a, p = rng.normal(), rng.uniform(0.1, 0.9)
    outcomes = Outcomes(([1, 0], [1 - p, p]))
    (m,) = outcomes.values
    h = m * a / (1 - p)
    return {
        "a/(1 - p)*E[m]": (a / (1 - p) * outcomes.mean(m), outcomes.mean(h)),
        "a": (a, outcomes.mean(h)),
        "a^2/(1 - p)^2*Var(m)": (a**2 / (1 - p) ** 2 * outcomes.var(m), outcomes.var(h)),
        "a^2*p/(1 - p)": (a**2 * p / (1 - p), outcomes.var(h)),
    }
