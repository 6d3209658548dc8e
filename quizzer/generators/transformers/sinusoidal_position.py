import numpy as np

from quizzer.generators.kit import (
    Count,
    Dice,
    Givens,
    Positive,
    PositiveCount,
    Sheet,
    Twist,
    figure,
    fill,
    require,
    times,
)

TWIST = Twist("the position is doubled", given="position", change=times(2), part="angle")


def draw(rng: Dice) -> Givens:
    # With these sizes, pair i divides the position by 10 to the power i.
    width, base = rng.choice(((8, 10_000), (8, 10_000), (6, 1000), (4, 100)))
    index = rng.randrange(2, width)
    position = rng.randint(5, 30) * 10 ** (index // 2 - 1)
    return {"position": position, "width": width, "base": base, "index": index}


def solve(
    sheet: Sheet, position: Count, width: PositiveCount, base: Positive, index: Count
) -> None:
    require(width % 2 == 0, "The entries come in pairs. Give an even width.")
    require(index < width, f"The index is past the last entry. Give one below {width}.")
    pair, is_even = index // 2, index % 2 == 0
    wave, other_wave = (np.sin, np.cos) if is_even else (np.cos, np.sin)
    name = "sin" if is_even else "cos"
    angle = position / base ** (2 * pair / width)

    sheet.say(
        sheet.scenario.setting,
        f"Its sinusoidal position encoding has the width d = {width} "
        f"and the base b = {figure(base, 7)}.",
    )
    sheet.say(
        "At position t, entries 2i and 2i + 1 are the sine and the cosine of the angle t/b^(2i/d),",
        "in radians. Entries are counted from 0.",
    )
    sheet.say(
        f"Find entry {index} at t = {position}. You may type an expression with sin or cos in it."
    )

    sheet.number("angle", "Its angle, in radians", angle)
    sheet.mistake(
        "odd-exponent",
        position / base ** (index / width),
        "You put the odd index in the exponent. Both entries of a pair use the even one, 2i.",
        when=not is_even,
    )
    sheet.mistake(
        "index-as-pair",
        position / base ** (2 * index / width),
        "You used the entry's index as i. Halve it and round down to find i.",
        when=is_even,
    )

    sheet.number("entry", "The entry", wave(angle), follow=lambda angle: wave(angle))
    sheet.mistake(
        "swapped", other_wave(angle), "Even entries use the sine, and odd entries use the cosine."
    )
    sheet.mistake("degrees", wave(np.radians(angle)), "You read the angle as degrees. Use radians.")

    sheet.step(f"Entry {index} belongs to the pair i = {pair}, and it uses {name}.")
    sheet.step("Angle", fill("{}/{}**({}/{})", position, base, 2 * pair, width), angle)
    sheet.step(fill(name + "({})", angle), value=wave(angle))
