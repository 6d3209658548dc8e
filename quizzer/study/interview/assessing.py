"""Scores and grades for a mock's answers."""

from quizzer.answers import Mark, Verdict, mark
from quizzer.derivations import LineVerdict, Whiteboard
from quizzer.problem import Problem
from quizzer.scheduling import sm2
from quizzer.study.grading import LINE_SIGNS, grade_marks
from quizzer.study.interview.question import Question

# The least share of the key points that earns each grade.
_SELF_GRADES = [(1.0, sm2.EASY), (0.75, sm2.GOOD), (0.5, sm2.HARD), (0.01, sm2.NEAR_MISS)]


def marks_of(question: Question, problem: Problem) -> list[Mark]:
    return [each for each in mark(problem, question.typed) if not each.verdict.asks_again]


def assess(question: Question, problem: Problem) -> tuple[float, int]:
    """The score from 0 to 1, and the SM-2 grade."""
    fluent = question.seconds <= question.par_seconds
    if question.is_open:
        share = len(question.ticks or ()) / len(question.rubric.points)
        return share, next((grade for least, grade in _SELF_GRADES if share >= least), sm2.AGAIN)
    if question.is_derivation:
        share = _check_board(question) / len(problem.parts)
        if share < 1:
            return share, sm2.NEAR_MISS if share else sm2.AGAIN
        return share, sm2.EASY if fluent else sm2.GOOD
    marks, parts = marks_of(question, problem), len(problem.parts)
    right = sum(each.verdict is Verdict.RIGHT for each in marks)
    return right / parts, grade_marks(marks, parts, hinted=False, fluent=fluent)


def _check_board(question: Question) -> int:
    """How many stages were finished. Each is checked from its own start, whatever came before."""
    finished, question.line_notes = 0, []
    for index, lines in enumerate(question.stages):
        board = Whiteboard(question.card.id)
        board.stage_index = index
        for line in map(board.write, lines):
            remark = "" if line.verdict is LineVerdict.FOLLOWS else f"  {line.message}"
            question.line_notes.append(f"{LINE_SIGNS[line.verdict]} {line.shown}{remark}")
            if line.ends_stage:
                finished += 1
                break
    return finished
