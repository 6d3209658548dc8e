"""From marks, or the learner's own judgement, to an SM-2 grade."""

from collections.abc import Sequence
from datetime import date

from quizzer.answers import Mark, Verdict
from quizzer.derivations import LineVerdict, Whiteboard
from quizzer.figures import counted
from quizzer.scheduling import sm2
from quizzer.scheduling.state import State

# The keys 1 to 4, as in Anki.
BUTTONS = {"1": sm2.AGAIN, "2": sm2.HARD, "3": sm2.GOOD, "4": sm2.EASY}
GRADE_NAMES = ("Blank", "Again", "Near miss", "Hard", "Good", "Easy")
VERDICT_SIGNS = {
    Verdict.RIGHT: "✓ Right",
    Verdict.FOLLOW_THROUGH: "→ Follows on",
    Verdict.MISTAKE: "✗ Mistake",
    Verdict.WRONG: "✗ Wrong",
    Verdict.IMPRECISE: "? Imprecise",
    Verdict.UNREADABLE: "? Unreadable",
}
LINE_SIGNS = {
    LineVerdict.FOLLOWS: "✓",
    LineVerdict.DOES_NOT_FOLLOW: "✗",
    LineVerdict.UNREADABLE: "?",
    LineVerdict.UNDECIDED: "?",
}


def grade_marks(marks: Sequence[Mark], parts: int, *, hinted: bool, fluent: bool) -> int:
    verdicts = {mark.verdict for mark in marks}
    if verdicts != {Verdict.RIGHT} or len(marks) < parts:
        return sm2.AGAIN if verdicts <= {Verdict.WRONG} else sm2.NEAR_MISS
    return _grade_right(aided=hinted, fluent=fluent)


def grade_board(board: Whiteboard, *, hinted: bool, fluent: bool) -> int:
    if not board.finished:
        return sm2.NEAR_MISS if board.stage_index else sm2.AGAIN
    # A counterexample is as good as a hint.
    corrected = any(line.verdict is LineVerdict.DOES_NOT_FOLLOW for line in board.lines)
    return _grade_right(aided=hinted or corrected, fluent=fluent)


def is_fluent(seconds: float, par_seconds: int | None, state: State) -> bool:
    # Without the second route, a slow and steady learner's ease could only ever fall.
    return seconds <= (par_seconds or 0) or state.passes_running >= 2


def _grade_right(*, aided: bool, fluent: bool) -> int:
    if aided:
        return sm2.HARD
    return sm2.EASY if fluent else sm2.GOOD


def next_asked(state: State, today: date) -> str:
    if state.due is None:
        return "as a new card"
    days = (state.due - today).days
    if days <= 0:
        return "due now"
    return ("today, then " if state.repeat_on == today else "in ") + _span(days)


def _span(days: int) -> str:
    return counted(days, "day") if days < 730 else f"{days / 365:.1f} years"
