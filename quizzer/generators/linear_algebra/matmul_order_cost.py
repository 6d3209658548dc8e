from typing import Annotated

from quizzer.generators.kit import Dice, Givens, Numbers, Sheet, Twist, times

Size = Annotated[int, Numbers(whole=True, least=1, most=100_000)]

TWIST = Twist("C has ten times as many columns", given="q", change=times(10), part="right_first")


def draw(rng: Dice) -> Givens:
    return dict(zip("mnpq", rng.sample([2, 3, 4, 5, 10, 20, 50, 100], 4), strict=True))


def solve(sheet: Sheet, m: Size, n: Size, p: Size, q: Size) -> None:
    left_first, right_first = m * n * p + m * p * q, n * p * q + m * n * q
    sheet.avoid(left_first == right_first)

    sheet.say(sheet.scenario.setting, f"A is {m} × {n}, B is {n} × {p} and C is {p} × {q}.")
    sheet.say("Count the scalar multiplications of the ordinary method, and ignore additions.")

    sheet.integer("left_first", "Multiplications for (AB)C", left_first)
    sheet.large()
    sheet.mistake("one-product", m * n * p, "That only forms AB. Add the cost of multiplying by C.")
    sheet.mistake(
        "wrong-shape",
        m * n * p + n * p * q,
        "You added the cost of BC. The second product is AB times C, and AB has A's rows.",
    )

    sheet.integer("right_first", "Multiplications for A(BC)", right_first)
    sheet.large()
    sheet.mistake(
        "equal-costs",
        left_first,
        "That is the cost of (AB)C. The result is the same, but not the cost.",
    )
    sheet.mistake("one-product", n * p * q, "That only forms BC. Add the cost of multiplying by A.")

    sheet.step("An a × b matrix times a b × c matrix takes abc multiplications.")
    sheet.step(f"AB is {m} × {p}, so (AB)C costs", f"{m}*{n}*{p} + {m}*{p}*{q}", left_first)
    sheet.step(f"BC is {n} × {q}, so A(BC) costs", f"{n}*{p}*{q} + {m}*{n}*{q}", right_first)
