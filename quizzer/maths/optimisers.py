"""Optimisers as update rules. A weight is a number, or an array updated entry by entry."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

Weights = Any  # a number or an array; the result has the same shape


@dataclass(frozen=True)
class State:
    """The weights and the optimiser's memory after t updates."""

    w: Weights
    t: int = 0
    step: Weights = 0.0  # what the latest update subtracted from w
    m: Weights = 0.0  # memory of the gradient: momentum's velocity, Adam's first moment
    v: Weights = 0.0  # memory of the squared gradient

    def moved(self, step: Weights, m: Weights = 0.0, v: Weights = 0.0) -> "State":
        return State(self.w - step, self.t + 1, step, m, v)


@dataclass(frozen=True)
class Optimiser(ABC):
    eta: float

    @abstractmethod
    def update(self, state: State, gradient: Weights) -> State: ...

    def probe(self, state: State) -> Weights:
        """Returns the point at which the next gradient is measured."""
        return state.w

    def descend(
        self, gradient_at: Callable[[Weights], Weights], w0: Weights, steps: int
    ) -> list[State]:
        """Runs the optimiser on a loss. Entry t of the result is the state after t updates."""
        path = [State(w0)]
        for _ in range(steps):
            path.append(self.update(path[-1], gradient_at(self.probe(path[-1]))))
        return path

    def replay(self, gradients: Iterable[Weights], w0: Weights = 0.0) -> list[State]:
        """Applies these gradients in turn. Entry t of the result is the state after t updates."""
        path = [State(w0)]
        for gradient in gradients:
            path.append(self.update(path[-1], gradient))
        return path


@dataclass(frozen=True)
class GradientDescent(Optimiser):
    def update(self, state: State, gradient: Weights) -> State:
        return state.moved(self.eta * gradient)


@dataclass(frozen=True)
class Momentum(Optimiser):
    """The velocity is a decayed sum of gradients, not their average."""

    beta: float = 0.9

    def update(self, state: State, gradient: Weights) -> State:
        velocity = self.beta * state.m + gradient
        return state.moved(self.eta * velocity, m=velocity)

    def terminal_velocity(self, gradient: float) -> float:
        return gradient / (1 - self.beta)


@dataclass(frozen=True)
class Nesterov(Momentum):
    def probe(self, state: State) -> Weights:
        return state.w - self.eta * self.beta * state.m


@dataclass(frozen=True)
class Adagrad(Optimiser):
    eps: float = 1e-8

    def update(self, state: State, gradient: Weights) -> State:
        v = state.v + gradient**2
        return state.moved(scaled_step(self.eta, gradient, v, self.eps), v=v)


@dataclass(frozen=True)
class RmsProp(Optimiser):
    rho: float = 0.9
    eps: float = 1e-8

    def update(self, state: State, gradient: Weights) -> State:
        v = _moving_average(self.rho, state.v, gradient**2)
        return state.moved(scaled_step(self.eta, gradient, v, self.eps), v=v)


@dataclass(frozen=True)
class Adam(Optimiser):
    """Adam, which becomes AdamW when it is given a weight decay."""

    beta1: float = 0.9
    beta2: float = 0.999
    eps: float = 1e-8
    weight_decay: float = 0.0

    def update(self, state: State, gradient: Weights) -> State:
        m = _moving_average(self.beta1, state.m, gradient)
        v = _moving_average(self.beta2, state.v, gradient**2)
        m_hat, v_hat = self.corrected(m, v, state.t + 1)
        step = scaled_step(self.eta, m_hat, v_hat, self.eps) + self.decay(state.w)
        return state.moved(step, m, v)

    def corrected(self, m: Weights, v: Weights, t: int) -> tuple[Weights, Weights]:
        return m / (1 - self.beta1**t), v / (1 - self.beta2**t)

    def decay(self, w: Weights) -> Weights:
        return self.eta * self.weight_decay * w


def scaled_step(eta: float, direction: Weights, square: Weights, eps: float = 0.0) -> Weights:
    """Returns the step that Adagrad, RMSProp and Adam share, with ε outside the root."""
    return eta * direction / (np.sqrt(square) + eps)


def _moving_average(decay: float, old: Weights, new: Weights) -> Weights:
    return decay * old + (1 - decay) * new
