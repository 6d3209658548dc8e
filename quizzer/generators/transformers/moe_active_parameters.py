import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Positive,
    PositiveCount,
    Sheet,
    Twist,
    counted,
    figure,
    fill,
    require,
    times,
)
from quizzer.generators.kit.layers import bars

TWIST = Twist("each token uses twice as many experts", "chosen", times(2), "active")


def draw(rng: Dice) -> Givens:
    return {
        "shared_billions": rng.randint(2, 9),
        "layers": rng.choice((10, 20, 30, 40)),
        "experts": rng.choice((8, 16, 32, 64)),
        "expert_millions": rng.choice((50, 100, 200)),
        "chosen": rng.choice((1, 2, 2, 4)),
    }


def solve(
    sheet: Sheet,
    shared_billions: Positive,
    layers: PositiveCount,
    experts: PositiveCount,
    expert_millions: Positive,
    chosen: PositiveCount,
) -> None:
    require(chosen <= experts, f"A layer has too few experts. Choose at most {experts}.")
    one_per_layer = layers * expert_millions / 1000
    total = shared_billions + experts * one_per_layer
    active = shared_billions + chosen * one_per_layer

    sheet.say(
        sheet.scenario.setting,
        f"It has {counted(layers, 'layer')}, each with {counted(experts, 'expert')} "
        f"of {figure(expert_millions, 7)} million parameters apiece.",
        f"In every layer, a token is routed to {counted(chosen, 'expert')}.",
    )
    sheet.say(
        f"Another {figure(shared_billions, 7)} billion parameters in all, including the routers, "
        "count as active for every token. A GB is 10⁹ bytes.",
    )

    sheet.number("total", "Total parameters, in billions", total)
    sheet.in_units_of(power_of_ten=9)
    sheet.mistake(
        "one-layer",
        shared_billions + experts * expert_millions / 1000,
        "You counted the experts of one layer. Every layer has its own.",
    )
    sheet.mistake("no-shared", experts * one_per_layer, "You left out the shared parameters.")

    sheet.number("active", "Parameters active for one token, in billions", active)
    sheet.in_units_of(power_of_ten=9)
    sheet.mistake(
        "share-of-total",
        total * chosen / experts,
        "You took a fraction of the whole model. The shared parameters are always active.",
    )
    sheet.mistake("experts-only", chosen * one_per_layer, "Add the shared parameters too.")

    sheet.number(
        "memory",
        "Memory for the weights at 2 bytes each, in GB",
        2 * total,
        follow=lambda total: 2 * total,
    )
    sheet.large()
    sheet.mistake(
        "active-only",
        2 * active,
        "You used the active count. Any expert may be chosen, so all of them must be stored.",
    )

    count = "{} + {}*{}*{}/1000"
    sheet.step("Every expert is stored, but a token passes through only the chosen ones.")
    sheet.step("Total", fill(count, shared_billions, layers, experts, expert_millions), total)
    sheet.step("Active", fill(count, shared_billions, layers, chosen, expert_millions), active)
    sheet.step("Memory", fill("2*{}", total), 2 * total)
    sheet.picture(
        bars,
        "Parameters for one token, in billions",
        ["shared", "chosen experts", "idle experts"],
        np.array([shared_billions, active - shared_billions, total - active]),
        [2],
    )
