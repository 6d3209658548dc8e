"""Wording and parts for the skills that run gradient descent on a quadratic loss."""

from quizzer.generators.kit import Dice, Givens, Sheet, ToldAs, figure, fill

LOST_TWO = "You lost the 2: the gradient of a(w - c)² is 2a(w - c)."
RATE_LIMIT = "Limit on η: it converges below this, but not above"
UPHILL = "You added η times the gradient, which climbs; subtract it."


def draw_start(rng: Dice) -> Givens:
    target, w0 = rng.integers(2, -4, 9, distinct=True)
    return {"target": target, "w0": w0}


def describe_loss(sheet: Sheet, a: float, target: float, w0: float, eta: float) -> None:
    offset = f"(w {'-' if target > 0 else '+'} {figure(abs(target))})" if target else "w"
    sheet.say(sheet.scenario.setting)
    sheet.say(  # a paragraph of its own, so that no line ends inside the formula
        f"The loss is L(w) = {'' if a == 1 else figure(a)}{offset}².",
        f"Start at w = {figure(w0)}, with learning rate η = {figure(eta)}.",
    )


def gradient_working(a: float, target: float, w: float) -> str:
    """Writes 2a(w - target) with the bracket as the loss shows it: (5 + 4), not (5 - (-4))."""
    factor = "2" if a == 1 else fill("2*{}", a)
    if not target:
        return fill("{}*{}", factor, w)
    return fill("{}*({} {} {})", factor, w, "-" if target > 0 else "+", abs(target))


def ask_multiplier(sheet: Sheet, a: float, eta: float, multiplier: float) -> None:
    sheet.number(
        "multiplier", "Factor that multiplies the error each step, with its sign", multiplier
    )
    sheet.mistake("lost-two", 1 - eta * a, LOST_TWO)
    sheet.mistake("uphill", 1 + 2 * eta * a, UPHILL)
    sheet.mistake(
        "share-removed",
        2 * eta * a,
        "That is η·L'', the share of the error that a step removes; 1 - η·L'' remains.",
    )
    sheet.step("On a quadratic, each step multiplies the error by 1 - η·L''.")
    sheet.step("Multiplier", fill("1 - {}*2*{}", eta, a), multiplier)


# `say_bowl` writes (w - 3)² for a = 1 and a target of 3, and 2w² for a = 2 and a target of 0.
BOWL_TOLD_AS: ToldAs = {
    "a": lambda a, target: a if a != 1 else f"L(w) = {'(w' if target else 'w²'}",
    "target": lambda target: -target if target else [],
}
