"""Wording and parts for the skills on optimisers that remember past gradients."""

from typing import Annotated

import numpy as np

from quizzer.generators.kit import Numbers, Sheet, figure, fill, require
from quizzer.maths import Array
from quizzer.maths.optimisers import State, scaled_step

Decay = Annotated[float, Numbers(least=0, below=1)]


def describe_gradients(gradients: Array) -> str:
    if len(gradients) == 1:
        return f"Its first gradient is g = {figure(gradients[0])}."
    *earlier, last = map(figure, gradients)
    return f"Its gradients g so far are {', '.join(earlier)} and then {last}."


def describe_adam(eta: float, beta1: float, beta2: float, eps: float) -> str:
    return (
        f"Adam has η = {figure(eta)}, β₁ = {figure(beta1)}, β₂ = {figure(beta2)} and "
        f"ε = {figure(eps)}, added outside the root. The moving averages m (of g) and v (of g²) "
        "start at 0, and updates count from t = 1."
    )


def ask_scaled_step(sheet: Sheet, eta: float, gradient: float, last: State) -> None:
    """Asks for the size of Adagrad's or RMSProp's step. Ask for `accumulator` first."""
    require(last.v, "G is 0, so the step is 0/0. End with a gradient that is not 0.")
    size = np.abs(gradient)
    sheet.number(
        "step",
        f"Size of update {last.t} (how far the weight moves)",
        abs(last.step),
        follow=lambda accumulator: scaled_step(eta, size, accumulator),
    )
    sheet.mistake("no-root", eta * size / last.v, "You divided by G; divide by its square root.")
    sheet.step("Step size", fill("{}*{}/sqrt({})", eta, size, last.v), abs(last.step))
