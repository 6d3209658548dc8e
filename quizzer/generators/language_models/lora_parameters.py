from typing import Annotated

from quizzer.generators.kit import Dice, Givens, Numbers, Sheet, Twist, counted, times

TWIST = Twist("the rank is doubled", given="rank", change=times(2), part="total")

Width = Annotated[int, Numbers(whole=True, least=1, most=1_000_000)]
Few = Annotated[int, Numbers(whole=True, least=1, most=10_000)]


def draw(rng: Dice) -> Givens:
    d_in = rng.choice((500, 1000, 2000, 4000, 5000))
    return {
        "d_in": d_in,
        "d_out": d_in * rng.choice((1, 1, 2, 4)),
        "rank": rng.choice((2, 4, 8, 10, 16, 20)),
        "matrices": rng.choice((10, 12, 20, 24, 30, 40, 50)),
    }


def solve(sheet: Sheet, d_in: Width, d_out: Width, rank: Few, matrices: Few = 1) -> None:
    each, frozen = rank * (d_in + d_out), d_in * d_out
    sheet.say(
        sheet.scenario.setting,
        f"LoRA with rank {rank} is applied to {matrices} of its weight matrices.",
        f"Each maps {counted(d_in, 'input')} to {counted(d_out, 'output')}, "
        "and gets its own adapter.",
    )
    sheet.say("Nothing else is trained, and there are no biases.")

    sheet.integer("total", "Trainable parameters in all", matrices * each)
    sheet.mistake(
        "one-factor",
        matrices * rank * d_in,
        "That counts one factor. Each adapter has an r × d_in matrix and a d_out × r matrix.",
    )
    sheet.mistake(
        "multiplied-widths",
        matrices * rank * frozen,
        "The two factors' sizes add, so each adapter has r(d_in + d_out) parameters.",
    )
    sheet.mistake("one-matrix", each, "That is one adapter. Multiply by the number of matrices.")

    share = 100 * each / frozen
    sheet.percent(
        "share",
        "That as a percentage of those matrices' own weights",
        share,
        follow=lambda total: 100 * total / (matrices * frozen),
    )
    sheet.mistake(
        "against-one-matrix",
        matrices * share,
        "That compares all the adapters with one matrix. Divide by the weights of all of them.",
    )

    sheet.step("LoRA learns the update BA, where A is r × d_in and B is d_out × r.")
    sheet.step("One adapter", f"{rank}*({d_in} + {d_out})", each)
    sheet.step("All adapters", f"{matrices}*{each}", matrices * each)
    sheet.step("Percentage", f"100*{each}/({d_in}*{d_out})", share)
