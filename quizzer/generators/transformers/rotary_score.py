import numpy as np

from quizzer.generators.kit import (
    Count,
    Dice,
    Givens,
    Number,
    Sheet,
    Vector,
    figure,
    figures,
    fill,
    require,
)


def draw(rng: Dice) -> Givens:
    # The relative angle is 45°, 90° or 135°.
    degrees, gap = rng.choice(((15, 3), (15, 6), (30, 3), (45, 1), (45, 2), (45, 3), (90, 1)))
    earlier = rng.randint(1, 9)
    m, n = rng.shuffled([earlier, earlier + gap])
    query, key = (rng.integers(2, -3, 4, without=[0]) for _ in range(2))
    return {"query": query, "key": key, "m": m, "n": n, "degrees": degrees}


def _cos_and_sin(degrees: float) -> tuple[float, float]:
    """Rounding makes the cosine of a right angle exactly 0."""
    angle = np.radians(degrees % 360)
    return round(np.cos(angle), 14), round(np.sin(angle), 14)


def solve(sheet: Sheet, query: Vector, key: Vector, m: Count, n: Count, degrees: Number) -> None:
    require(len(query) == len(key) == 2, "Give the query and the key two entries each.")
    (q1, q2), (k1, k2) = query, key
    dot, cross = float(query @ key), q1 * k2 - q2 * k1

    def score_at(steps: int) -> float:
        cos, sin = _cos_and_sin(steps * degrees)
        return float(dot * cos + cross * sin)

    score, turn = score_at(m - n), (m - n) * degrees
    sheet.avoid(score == 0)

    sheet.say(
        sheet.scenario.setting,
        f"A query {figures(query, 7)} is at position m = {m}, "
        f"and a key {figures(key, 7)} is at position n = {n}.",
    )
    sheet.say(
        "Rotary position embedding turns each vector anticlockwise by its position times "
        f"{figure(degrees, 7)}°. The score is the dot product of the results, with no scaling.",
        "You may use cos 45° = sin 45° ≈ 0.7071.",
    )

    sheet.number("score", "Attention score", score)
    sheet.mistake(
        "added-positions",
        score_at(m + n),
        "You added the positions. Both vectors turn the same way, so only m - n matters.",
    )
    sheet.mistake(
        "query-only", score_at(m), "You rotated only the query. The key is rotated as well."
    )
    sheet.mistake(
        "clockwise",
        score_at(n - m),
        "You turned the wrong way. Relative to the key, the query turns anticlockwise by (m - n)θ.",
    )

    sheet.number(
        "shifted", "Score if both tokens move 7 positions later", score, follow=lambda score: score
    )

    cos, sin = _cos_and_sin(turn)
    sheet.step("Only the relative angle φ matters: the score is q·k cos φ + (q₁k₂ - q₂k₁) sin φ.")
    sheet.step("φ, in degrees", fill("({} - {})*{}", m, n, degrees), turn)
    sheet.step("q·k", fill("{}*{} + {}*{}", q1, k1, q2, k2), dot)
    sheet.step("q₁k₂ - q₂k₁", fill("{}*{} - {}*{}", q1, k2, q2, k1), cross)
    sheet.step("Score", fill("{}*{} + {}*{}", dot, cos, cross, sin), score)
    sheet.step("Moving both tokens leaves m - n unchanged, so the score stays the same.")
