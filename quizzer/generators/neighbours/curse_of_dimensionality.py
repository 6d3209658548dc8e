from quizzer.generators.kit import (
    Bound,
    Dice,
    Givens,
    Iterations,
    OpenProbability,
    PositiveCount,
    Sheet,
    Twist,
    counted,
    figure,
    fill,
    require,
)


def draw(rng: Dice) -> Givens:
    return {
        "side": rng.decimal(0.1, 0.8, 0.05),
        "d": rng.randint(3, 12),
        "neighbours": rng.choice([3, 5, 10, 15, 20]),
    }


def solve(
    sheet: Sheet, side: OpenProbability, d: Iterations, neighbours: PositiveCount = 1
) -> None:
    sheet.keep_tiny_values()
    share = side**d
    require(share > 1e-280, "The box's volume underflows. Give a longer side or a smaller d.")
    sheet.avoid(not 1e-5 <= share <= 0.05)
    needed = neighbours / share

    sheet.say(
        sheet.scenario.setting,
        f"Take the data as uniform in the unit cube, with {counted(d, 'feature')}.",
        f"A box inside the cube has side {figure(side, 7)} along every axis.",
    )
    sheet.say(
        f"You want it to hold {counted(neighbours, 'point')} on average.",
        "Do not round the number of points needed.",
    )

    sheet.number("share", "Share of the cube's volume in the box", share)
    sheet.mistake("over-d", side / d, "You divided the side by d; raise it to the power d.")
    sheet.mistake("root", side ** (1 / d), "You took the d-th root; raise to the power d.")
    sheet.mistake(
        "inverted", 1 / share, "That is the data needed for one point in the box: 1/share."
    )

    sheet.number(
        "points", "Points needed in the whole cube", needed, follow=lambda share: neighbours / share
    )
    sheet.bound(Bound.LOWER)
    sheet.large()
    sheet.mistake(
        "one-neighbour",
        1 / share,
        "That puts one point in the box; multiply by the number wanted there.",
    )
    sheet.mistake("multiplied", neighbours * share, "You multiplied by the share; divide by it.")

    sheet.step("Every axis keeps the same fraction of the data, so the fractions multiply.")
    sheet.step("Share", fill("{}**{}", side, d), share)
    sheet.step("Points needed", fill("{}/{}", neighbours, share), needed)
    sheet.step(f"Each further feature multiplies the data needed by {figure(1 / side)}.")


TWIST = Twist("there are two more dimensions", given="d", change=lambda d: d + 2, part="share")
