"""The forward and backward passes through a stack of square layers that have no biases."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array


@dataclass(frozen=True)
class Activation:
    apply: Callable[[Array], Array]
    slope: Callable[[Array], Array]  # in terms of the activation's output


SIGMOID = Activation(lambda z: (1 + np.tanh(z / 2)) / 2, lambda a: a * (1 - a))  # cannot overflow
TANH = Activation(np.tanh, lambda a: 1 - a**2)
RELU = Activation(lambda z: np.maximum(z, 0), np.sign)


@dataclass(frozen=True)
class Passes:
    signals: Array  # the input, and then each layer's output
    gradients: Array  # of the loss, with respect to each signal


def both_passes(
    inputs: Array, weights: Array, activation: Activation, residual: bool, upstream: Array
) -> Passes:
    """A layer maps h to f(hW), or to h + f(hW). `upstream` is the gradient at the last output."""
    signals, slopes = [inputs], []
    for matrix in weights:
        branch = activation.apply(signals[-1] @ matrix)
        slopes.append(activation.slope(branch))
        signals.append(signals[-1] + branch if residual else branch)
    gradients = [upstream]
    for matrix, slope in zip(weights[::-1], slopes[::-1], strict=True):
        through_branch = (gradients[-1] * slope) @ matrix.T
        gradients.append(gradients[-1] + through_branch if residual else through_branch)
    return Passes(np.array(signals), np.array(gradients[::-1]))
