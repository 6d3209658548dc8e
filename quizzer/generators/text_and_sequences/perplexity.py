import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    OpenProbabilities,
    PositiveCount,
    Sheet,
    Twist,
    added,
    counted,
    figures,
    fill,
    times,
)
from quizzer.generators.kit.layers import bars

TWIST = Twist("every probability is halved", "probabilities", times(0.5), part="perplexity")


def draw(rng: Dice) -> Givens:
    bits = rng.integers(rng.randint(3, 4), 1, 5)
    return {
        "probabilities": [0.5**each for each in bits],
        "characters": rng.choice([10, 12, 15, 16, 18, 20, 24]),
    }


def solve(sheet: Sheet, probabilities: OpenProbabilities, characters: PositiveCount) -> None:
    bits = -np.log2(probabilities)
    count, total, loss = len(bits), bits.sum(), bits.mean()
    sheet.avoid(loss != round(loss))
    sheet.say(
        sheet.scenario.setting,
        f"A test text of {counted(characters, 'character')} is split into "
        f"{counted(count, 'token')}.",
    )
    sheet.say(
        "Given the tokens before it, each token that actually occurs gets these probabilities "
        f"in turn: {figures(probabilities, 7)}."
    )

    sheet.number("loss", "Mean cross-entropy, in bits per token", loss)
    sheet.mistake("total", total, "That is the total. Divide it by the number of tokens.")
    sheet.mistake("nats", loss * np.log(2), "That is in nats. For bits, use base-2 logarithms.")

    sheet.number("perplexity", "Perplexity per token", 2**loss, follow=lambda loss: 2**loss)
    sheet.mistake("wrong-base", np.exp(loss), "The loss is in bits, so raise 2 to it, and not e.")
    sheet.mistake(
        "arithmetic-mean",
        1 / probabilities.mean(),
        "You inverted the arithmetic mean of the probabilities. Invert their geometric mean.",
    )

    sheet.number(
        "per_character",
        "Bits per character",
        total / characters,
        follow=lambda loss: loss * count / characters,
    )
    sheet.mistake(
        "mean-for-total",
        loss / characters,
        "You divided the mean loss by the characters. Divide the total loss by them.",
    )

    sheet.step("A token with the probability p costs -log₂ p bits.")
    sheet.step("Mean loss", f"({added(bits)})/{count}", loss)
    sheet.step("Perplexity", fill("2**{}", loss), 2**loss)
    sheet.step("Bits per character", fill("{}/{}", total, characters), total / characters)
    names = [f"token {number}" for number in range(1, count + 1)]
    sheet.picture(bars, "Loss in bits", [*names, "mean"], np.append(bits, loss), [count])
