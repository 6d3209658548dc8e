from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    PositiveCount,
    Positives,
    Sheet,
    Twist,
    figures,
    fill,
    indexed,
    plus,
    require,
    sum_of,
)
from quizzer.generators.kit.layers import bars

Size = Annotated[int, Numbers(whole=True, least=1, most=10**9)]

TWIST = Twist("one more singular value is kept", given="k", change=plus(1), part="frobenius")


def draw(rng: Dice) -> Givens:
    k = rng.randint(2, 3)
    values = rng.integers(k + rng.randint(2, 3), 1, 12, distinct=True)
    m, n = rng.sample([20, 30, 40, 50, 80, 100, 200], 2)
    return {"m": m, "n": n, "singular_values": sorted(values, reverse=True), "k": k}


def solve(sheet: Sheet, m: Size, n: Size, singular_values: Positives, k: PositiveCount) -> None:
    count = len(singular_values)
    require(count <= min(m, n), f"There are too many singular values. Give at most {min(m, n)}.")
    require(k < count, f"Nothing is dropped. Give a k below {count}, or more singular values.")
    require(
        (np.diff(singular_values) <= 0).all(),
        "The singular values are out of order. List the largest first.",
    )
    kept, dropped = singular_values[:k], singular_values[k:]
    frobenius, stored = np.sqrt(dropped @ dropped), k * (m + n + 1)

    sheet.say(
        sheet.scenario.setting,
        f"The matrix A is {m} × {n},",
        f"and its non-zero singular values are {figures(singular_values, 7)}.",
    )
    sheet.say(
        f"B is its truncated SVD of rank k = {k}.",
        "It is stored as k left singular vectors, k right singular vectors and,",
        "separately, k singular values.",
    )

    sheet.number("frobenius", "Frobenius norm of A − B", frobenius)
    sheet.mistake(
        "not-squared",
        dropped.sum(),
        "You added the dropped values. Add their squares, then take the square root.",
        when=len(dropped) > 1,
    )
    sheet.mistake("no-root", dropped @ dropped, "That is the squared error. Take its square root.")
    sheet.mistake(
        "kept-values",
        np.sqrt(kept @ kept),
        "That is the norm of B. The error comes from the dropped values.",
    )

    sheet.number("spectral", "Spectral norm of A − B", dropped[0])
    sheet.mistake("last-kept", kept[-1], "That value is kept. Use the largest one that is dropped.")

    sheet.integer("stored", "How many numbers are stored for B", stored)
    sheet.large()
    sheet.mistake(
        "vectors-only", k * (m + n), "That counts the vectors. Add the k singular values."
    )

    sheet.step(f"The non-zero singular values of A − B are those dropped, {figures(dropped, 7)}.")
    sheet.step("Frobenius norm", f"sqrt({sum_of('{}**2', dropped)})", frobenius)
    sheet.step("Spectral norm, the largest dropped value", None, dropped[0])
    sheet.step("Stored numbers, k(m + n + 1)", fill("{}*({} + {} + 1)", k, str(m), str(n)), stored)
    names = [f"{indexed('σ', i + 1)}, {'kept' if i < k else 'dropped'}" for i in range(count)]
    sheet.picture(
        bars,
        "The dropped singular values make up the error",
        names,
        singular_values,
        range(k, count),
    )
