import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Positive,
    Sheet,
    Twist,
    Words,
    escaped,
    figure,
    plus,
    require,
    sum_of,
)
from quizzer.maths import Array

TWIST = Twist("c is larger by 4", given="c", change=plus(4), part="scores")

_COMPARED = ("A", "B")


def draw(rng: Dice) -> Givens:
    if rng.chance(0.3):
        # Here fusion and the mean rank disagree: ranks 1 and 5 beat ranks 2 and 3.
        uneven, steady = rng.shuffled(_COMPARED)
        others = rng.shuffled("CDEF")
        keyword, dense = rng.shuffled(
            ([uneven, steady, *others[:3]], [others[3], others[1], steady, others[0], uneven])
        )
        return {"keyword": keyword, "dense": dense, "c": rng.randint(1, 2)}
    keyword, dense = rng.shuffled((rng.shuffled("ABCD"), rng.sample("ABCDE", 4)))
    return {"keyword": keyword, "dense": dense, "c": rng.randint(1, 4)}


def _winner(scores: Array) -> str:
    return _COMPARED[int(np.argmax(scores))]


def solve(sheet: Sheet, keyword: Words, dense: Words, c: Positive) -> None:
    ranks = [
        np.array([ranking.index(name) + 1 for ranking in (keyword, dense) if name in ranking])
        for name in _COMPARED
    ]
    require(all(map(len, ranks)), "A and B are compared, so put each in at least one ranking.")
    scores = np.array([(1 / (c + each)).sum() for each in ranks])
    require(
        abs(scores[0] - scores[1]) > 1e-12 * scores.max(), "A and B tie. Change one of their ranks."
    )
    mean_ranks = np.array([each.mean() for each in ranks])
    in_both = all(len(each) == 2 for each in ranks)
    sheet.say(sheet.scenario.setting, "They return these documents, best first.")
    sheet.say(f"Keyword search: {escaped(', '.join(keyword))}")
    sheet.say(f"Dense search: {escaped(', '.join(dense))}")
    sheet.say(
        f"Merge them by reciprocal rank fusion, with the constant c = {figure(c, 7)}.",
        "Ranks start at 1, and a list that omits a document adds nothing to its score.",
    )

    sheet.vector("scores", "Fused scores of A and B, in that order", scores)
    sheet.mistake(
        "ranks-from-zero",
        [(1 / (c + each - 1)).sum() for each in ranks],
        "That counts ranks from 0. The first document of a list adds 1/(c + 1).",
    )
    sheet.mistake(
        "no-constant",
        [(1 / each).sum() for each in ranks],
        "That leaves out the constant. Each list adds 1/(c + rank).",
        when=c != 1,  # with c = 1, this is the same as counting from 0
    )

    sheet.choice(
        "winner",
        "Which of the two is ranked higher?",
        _winner(scores),
        _COMPARED,
        follow=lambda scores: _winner(scores),
    )
    sheet.mistake(
        "mean-rank",
        _winner(-mean_ranks),
        "That one has the better mean rank, but fusion adds reciprocals, which favour a top place.",
        when=in_both and np.ptp(mean_ranks) > 0 and _winner(-mean_ranks) != _winner(scores),
    )

    sheet.step("Each list that holds a document adds 1/(c + rank) to its score.")
    for name, each, score in zip(_COMPARED, ranks, scores, strict=True):
        sheet.step(f"Score of {name}", sum_of("1/({} + {})", [c] * len(each), each), score)
    sheet.step(f"{_winner(scores)} has the larger score, so it is ranked higher.")
