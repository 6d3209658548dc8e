from functools import partial
from math import lgamma
from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Count,
    Dice,
    Givens,
    Numbers,
    PositiveCount,
    Sheet,
    Twist,
    counted,
    figure,
    fill,
    plus,
    require,
)
from quizzer.generators.kit.layers import UNIT, curve, drawable, from_zero
from quizzer.maths import Array
from quizzer.picture import Ink, Plot

AboveOne = Annotated[float, Numbers(above=1)]


def draw(rng: Dice) -> Givens:
    trials = rng.randint(4, 14)
    return {
        "a": rng.randint(2, 5),
        "b": rng.randint(2, 8),
        "successes": rng.randint(1, trials - 1),
        "trials": trials,
    }


def solve(sheet: Sheet, a: AboveOne, b: AboveOne, successes: Count, trials: PositiveCount) -> None:
    require(successes <= trials, "There are more successes than trials. Check the counts.")
    new_a, new_b = a + successes, b + trials - successes
    mean, mode = new_a / (new_a + new_b), (new_a - 1) / (new_a + new_b - 2)
    sheet.say(
        sheet.scenario.setting,
        "The prior on the success rate is Beta(a, b),",
        f"with a = {figure(a, 7)} and b = {figure(b, 7)},",
        "where a goes with successes.",
        f"You then observe {counted(trials, 'independent trial')},",
        f"and the number of successes is {successes}.",
    )

    sheet.vector("posterior", "The posterior's parameters a and b", [new_a, new_b])
    sheet.labels(["a", "b"])
    sheet.exact(when=float(a).is_integer() and float(b).is_integer())
    sheet.mistake(
        "trials-added", [new_a, b + trials], "You added all the trials to b; add only the failures."
    )

    sheet.number(
        "mean", "Posterior mean", mean, follow=lambda posterior: posterior[0] / posterior.sum()
    )
    sheet.mistake("mode", mode, "That is the mode; the mean is a/(a + b).")
    sheet.mistake(
        "prior-ignored",
        successes / trials,
        "That is the maximum likelihood estimate, which ignores the prior.",
    )

    sheet.number(
        "mode",
        "Posterior mode (the MAP estimate)",
        mode,
        follow=lambda posterior: (posterior[0] - 1) / (posterior.sum() - 2),
    )
    sheet.mistake("mean", mean, "That is the mean; the mode is (a − 1)/(a + b − 2).")

    sheet.step("The posterior is a beta too: add the successes to a, and the failures to b.")
    sheet.step("New a", fill("{} + {}", a, successes), new_a)
    sheet.step("New b", fill("{} + {} - {}", b, trials, successes), new_b)
    sheet.step("Mean", fill("{}/({} + {})", new_a, new_a, new_b), mean)
    sheet.step("Mode", fill("({} - 1)/({} + {} - 2)", new_a, new_a, new_b), mode)
    sheet.picture(prior_and_posterior, (a, b), (new_a, new_b))


def beta_density(a: float, b: float, rate: Array) -> Array:
    log_scale = lgamma(a + b) - lgamma(a) - lgamma(b)
    return np.exp(log_scale + (a - 1) * np.log(rate) + (b - 1) * np.log1p(-rate))


def prior_and_posterior(prior: tuple[float, float], posterior: tuple[float, float]) -> Plot:
    drawable(sum(posterior) <= 200)  # a narrower peak would fall between the curve's points
    layers = (
        curve(partial(beta_density, *prior), UNIT, "prior", Ink.SECOND, dashed=True),
        curve(partial(beta_density, *posterior), UNIT, "posterior"),
    )
    heights = [height for layer in layers for _, height in layer.points]
    return Plot(
        layers, UNIT, from_zero(heights), "success rate", "density", "Before and after the data"
    )


TWIST = Twist(
    "there were ten more trials, all failures", given="trials", change=plus(10), part="mean"
)
