from itertools import product
from typing import Annotated

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    OneOf,
    PositiveCount,
    Sheet,
    ToldAs,
    Twist,
    fill,
    require,
)

Roll = tuple[int, int]


def draw(rng: Dice) -> Givens:
    sides = rng.choice((4, 6, 6, 8, 10))
    face = rng.randint(1, sides)
    return {
        "sides": sides,
        "face": face,
        "total": face + rng.randint(max(2, sides - 4), sides),
        "asked": "either" if rng.chance(0.7) else "first",
    }


def solve(
    sheet: Sheet,
    sides: Annotated[int, Numbers(whole=True, least=2, most=20)],
    face: PositiveCount,
    total: PositiveCount,
    asked: Annotated[str, OneOf("either", "first")],
) -> None:
    require(face <= sides, "The dice have no such face. Give a face from 1 to sides.")
    rolls = [(a, b) for a, b in product(range(1, sides + 1), repeat=2)]
    first = [roll for roll in rolls if roll[0] == face]
    either = [roll for roll in rolls if face in roll]
    possible, misread = (either, first) if asked == "either" else (first, either)
    favourable = _reaching(total, possible)
    chance = len(favourable) / len(possible)

    colour, other_colour = sheet.scenario.colours
    subject = "at least one die" if asked == "either" else f"the {colour} die"
    sheet.say(
        f"A friend rolls two fair dice, one {colour} and one {other_colour}, out of your sight.",
        f"Each is numbered from 1 to {sides}.",
        f'You ask "Does {subject} show the number {face}?" and your friend truthfully says yes.',
    )

    sheet.integer(
        "outcomes", f"Number of ({colour}, {other_colour}) outcomes still possible", len(possible)
    )
    sheet.mistake(
        "double-counted",
        2 * sides,
        f"The roll ({face}, {face}) is one outcome, and you counted it twice.",
        when=asked == "either",
    )
    sheet.mistake("other-question", len(misread), _misreading(asked))

    sheet.number(
        "chance",
        f"P(the sum is at least {total}, given the answer)",
        chance,
        follow=lambda outcomes: len(favourable) / outcomes,
    )
    sheet.mistake(
        "other-question", len(_reaching(total, misread)) / len(misread), _misreading(asked)
    )
    sheet.mistake(
        "joint",
        len(favourable) / len(rolls),
        "That is the joint probability. Divide it by the probability of the answer yes.",
    )

    sheet.step("The outcomes that fit the answer remain equally likely, so count them.")
    if asked == "either":
        sheet.step("Outcomes, counting the double once", f"{sides} + {sides} - 1", len(possible))
    else:
        sheet.step(f"Outcomes, one for each face of the {other_colour} die", value=len(possible))
    sheet.step(f"Those with a large enough sum: {', '.join(map(str, favourable)) or 'none'}.")
    sheet.step("Probability", fill("{}/{}", len(favourable), len(possible)), chance)


def _reaching(total: int, rolls: list[Roll]) -> list[Roll]:
    return [roll for roll in rolls if sum(roll) >= total]


def _misreading(asked: str) -> str:
    if asked == "either":
        return "That assumes you know which die shows the number, but it could be either."
    return "That lets either die show the number, but you asked about one particular die."


TOLD_AS: ToldAs = {
    "asked": lambda asked, scenario: (
        "at least one die" if asked == "either" else f"the {scenario.colours[0]} die"
    )
}
TWIST = Twist(
    "you had asked a different question",
    given="asked",
    change=lambda asked: "first" if asked == "either" else "either",
    part="chance",
)
