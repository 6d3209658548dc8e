import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Sheet,
    Sign,
    Vector,
    figure,
    figures,
    fill,
    not_zero,
    same_length,
    signed,
    sum_of,
)
from quizzer.generators.pictures.plane import slack_of_point
from quizzer.maths.margins import margin

_CLEAR = "Correct side, on or beyond its margin plane"
_IN_STRIP = "Correct side, but strictly inside the margin strip"
_ON_BOUNDARY = "On the decision boundary"
_WRONG_SIDE = "Wrong side of the decision boundary"


def draw(rng: Dice) -> Givens:
    w, x = rng.decimals(2, -2, 2, 0.5, without=[0]), rng.integers(2, -3, 3, without=[0])
    y = rng.sign()
    clear, in_strip, wrong = rng.decimal(1, 2.5, 0.5), rng.decimal(0.1, 0.9), -rng.decimal(0.1, 2.5)
    functional = rng.choice([clear, in_strip, in_strip, 0, wrong, wrong])
    return {"y": y, "w": w, "b": round(y * functional - np.dot(w, x), 10), "x": x}


def solve(sheet: Sheet, y: Sign, w: Vector, b: Number, x: Vector) -> None:
    same_length(w=w, x=x)
    not_zero(w=w)
    score = np.round(w @ x + b, 12)  # rounding error must not push a point off a plane
    slack = max(0, 1 - y * score)
    regime = _regime(slack)

    sheet.say(sheet.scenario.setting, f"It has w = {figures(w, 7)} and b = {figure(b, 7)}.")
    sheet.say("Its score is f = w·x + b, with margin planes at f = ±1. Slack is in units of f.")
    sheet.say(f"The training point x = {figures(x, 7)} has label y = {signed(y)}.")

    sheet.number("slack", "The point's slack ξ", slack)
    sheet.mistake(
        "no-label",
        max(0, 1 - score),
        "You ignored the label; ξ = max(0, 1 - y·f).",
        when=y < 0 and score != 0,
    )
    sheet.mistake(
        "no-bias", max(0, 1 - y * (score - b)), "You left b out of the score f = w·x + b."
    )
    sheet.mistake(
        "distance",
        slack / margin(w).norm,
        "You divided by ‖w‖, which gives a distance; slack is in units of the score.",
        when=slack > 0,
    )
    sheet.mistake(
        "to-boundary",
        -y * score,
        "You measured to the decision boundary; slack runs on to the point's own margin plane, "
        "y·f = 1.",
        when=slack > 1,
    )
    sheet.mistake(
        "negative", 1 - y * score, "Slack is never negative; it stops at 0.", when=y * score > 1
    )

    sheet.choice(
        "regime",
        "Where does the point lie?",
        regime,
        [_CLEAR, _IN_STRIP, _ON_BOUNDARY, _WRONG_SIDE],
        follow=_regime,
    )
    sheet.mistake(
        "slack-as-error",
        _WRONG_SIDE,
        "Some slack does not make an error; the wrong side starts above ξ = 1.",
        when=0 < slack <= 1,
    )

    sheet.step("Slack is the hinge loss, max(0, 1 - y·f): how far y·f falls short of 1.")
    sheet.step("f", fill("{} + {}", sum_of("{}*{}", w, x), b), score)
    sheet.step("ξ", fill("max(0, 1 - {}*{})", y, score), slack)
    sheet.step("ξ is 0 at the point's own margin plane, and grows to 1 at the boundary.")
    sheet.step(f"So here: {regime.lower()}.")
    sheet.picture(slack_of_point, x, y, w, b, slack)


def _regime(slack: float) -> str:
    if slack <= 0:
        return _CLEAR
    if slack == 1:
        return _ON_BOUNDARY
    return _IN_STRIP if slack < 1 else _WRONG_SIDE
