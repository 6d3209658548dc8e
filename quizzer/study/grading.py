"""From marks, or the learner's own judgement, to an SM-2 grade."""

from collections.abc import Sequence
from datetime import date

from quizzer.answers import Mark, Verdict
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


def grade_marks(marks: Sequence[Mark], *, hinted: bool, within_par: bool, state: State) -> int:
    verdicts = {mark.verdict for mark in marks}
    if verdicts != {Verdict.RIGHT}:
        return sm2.AGAIN if verdicts <= {Verdict.WRONG} else sm2.NEAR_MISS
    if hinted:
        return sm2.HARD
    # Without the second route, a slow and steady learner's ease could only ever fall.
    return sm2.EASY if within_par or state.passes_running >= 2 else sm2.GOOD


def next_asked(state: State, today: date) -> str:
    if state.due is None:
        return "still new"
    days = (state.due - today).days
    if days <= 0:
        return "due now"
    return ("today, then " if state.repeat_on == today else "in ") + _span(days)


def _span(days: int) -> str:
    return counted(days, "day") if days < 730 else f"{days / 365:.1f} years"
