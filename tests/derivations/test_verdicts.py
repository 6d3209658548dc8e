"""What a verdict says beyond true or false: the line's role, its reading and how it was checked."""

import itertools
import re
import time

import numpy as np
import pytest

from quizzer.derivations import Whiteboard, limits
from tests.derivations.scripts import board_at

BCE, MEAN = ("bce-gradient", 0), ("mse-gives-mean", 1)
SQUARES, RIDGE = ("least-squares-gradient", 0), ("ridge-in-matrices", 0)


def last_of(where, *texts):
    board = board_at(where)
    *earlier, last = map(board.write, texts)
    assert all(line.verdict == "follows" for line in earlier), earlier
    return last


@pytest.mark.parametrize(
    ("where", "text", "role", "words"),
    [
        (BCE, "p(1-y) - (1-p)y", "step", "True, but"),
        (BCE, "dL/dp = -y/p + (1-y)/(1-p)", "aside", "side fact"),
        (BCE, "let u = p - y", "definition", "u is now defined"),
        (BCE, "u := 1 - p", "definition", "u is now defined"),
        (BCE, "u = 1 - p", "definition", "u is now defined"),
        (BCE, "p < 1", "aside", "side fact"),
        (MEAN, "0 = 0", "aside", "side fact"),
        (("slack-is-hinge", 0), "xi >= 1 - y f", "aside", "one of the bounds"),
        (SQUARES, "y^T X w = w^T X^T y", "aside", "side fact"),
        (SQUARES, "u_i = y_i - x_i^T w", "definition", "u is now defined"),
    ],
)
def test_a_true_line_is_told_its_role(where, text, role, words):
    line = last_of(where, text)
    assert (line.verdict, line.role, line.ends_stage) == ("follows", role, False)
    assert words in line.message


@pytest.mark.parametrize(
    ("where", "definition", "use"),
    [
        (BCE, "let u = p(1-y) - (1-p)y", "u"),
        (BCE, "let u(p) = p(1-y) - (1-p)y", "u(p)"),
        (BCE, "let u = p(1-y), v = u - (1-p)y", "v"),
        (MEAN, "let u = 4c - y1 - y2 - y3", "c = u"),
        (SQUARES, "let u = ∇(||Xw - y||^2)", "u"),
        (RIDGE, "let u = X^T (y - Xw)/λ", "w = u"),
    ],
)
def test_a_name_cannot_slip_past_the_form_of_a_goal(where, definition, use):
    line = last_of(where, definition, use)
    assert (line.verdict, line.ends_stage) == ("follows", False)


def test_a_name_for_something_in_the_right_form_reaches_the_goal():
    assert last_of(BCE, "let u = p - y", "dL/dz = u").ends_stage


def test_a_false_line_defines_nothing_and_ends_nothing():
    board = board_at(BCE)
    assert board.write("let u = p, p - y => p = y + 2").verdict == "does-not-follow"
    assert not board.finished
    assert not board.preview("u + 1").readable


@pytest.mark.parametrize(
    ("where", "text", "meant"),
    [
        (("lambda-from-c", 1), "λ = 1/2C", "λ = 1/(2C)"),
        (("lambda-from-c", 1), "λ = 1/2 C^-1", "λ = (1/2) C^-1"),
        (("bernoulli-gives-bce", 0), "ln(p)^y = y ln(p)", "ln(p^y) = y ln(p)"),
        (("bernoulli-gives-bce", 0), "ln(p)^2 = ln(p) ln(p)", "(ln(p))^2 = ln(p) ln(p)"),
    ],
)
def test_an_ambiguous_line_shows_the_reading_that_is_true(where, text, meant):
    line = last_of(where, text)
    assert line.verdict == "follows"
    assert line.shown == last_of(where, meant).shown


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        ("Xw - w", ["n entries", "has d"]),
        ("2 X (Xw - y)", ["n×d", "n entries"]),
        ("Xw - y", ["n entries", "has d"]),
    ],
)
def test_a_shape_error_is_false_and_explained_by_its_shapes(text, shapes):
    line = last_of(SQUARES, text)
    assert line.verdict == "does-not-follow"
    assert all(shape in line.counterexample for shape in shapes), line


def test_a_matrix_counterexample_is_small_and_can_be_worked_by_hand():
    said = last_of(SQUARES, "X^T (Xw - y)").counterexample.replace("−", "-")

    def array(name):
        rows = re.search(rf"\b{name} = [(\[](.*?)[)\]]", said)[1].split(";")
        return np.squeeze([[float(entry) for entry in row.split(",")] for row in rows])

    x, w, y = map(array, "Xwy")
    entry = int(re.search(r"entry (\d)", said)[1]) - 1
    ours, truth = map(float, re.findall(r" is (-?\d+\.?\d*)", said))
    assert x.shape == (3, 2)
    assert ours == pytest.approx((x.T @ (x @ w - y))[entry], rel=1e-3)
    assert truth == pytest.approx(2 * ours, rel=1e-3)


def test_a_line_is_called_proved_only_when_sympy_proves_it(with_sympy):
    line = last_of(BCE, "p - y")
    assert (line.message, line.is_proved) == ("That is the goal. Proved.", True)


def test_a_line_without_a_proof_says_so():
    line = last_of(BCE, "p - y")
    assert line.message == "That is the goal. Checked numerically, not proved."
    assert not line.is_proved


def test_a_line_about_matrices_names_its_sizes_and_is_never_called_proved(with_sympy):
    line = last_of(SQUARES, "2 X^T (Xw - y)")
    assert line.message == "That is the goal. Checked for d = 3 and 4, n = 4 and 6."
    assert not line.is_proved


@pytest.mark.parametrize("size", range(2, 8))
def test_a_line_that_is_true_at_one_size_only_is_false(size):
    assert last_of(SQUARES, f"2 X^T (Xw - y) n/{size}").verdict == "does-not-follow"


@pytest.mark.parametrize(
    ("where", "text"),
    [(BCE, "p - y"), (BCE, "y - p"), (MEAN, "3c = y1 + y2 + y3"), (SQUARES, "2 X^T (Xw - y)")],
)
def test_the_verdict_is_the_same_on_a_slow_machine(where, text, monkeypatch):
    usual, hours = last_of(where, text), itertools.count(step=3600)
    with monkeypatch.context() as slow:
        for clock in ("monotonic", "perf_counter", "process_time", "thread_time", "time"):
            slow.setattr(time, clock, lambda: next(hours))
        late = last_of(where, text)
    assert late == usual


def test_a_line_follows_unproved_when_sympy_has_no_time(with_sympy, monkeypatch):
    monkeypatch.setattr("quizzer.derivations.board.PROVING_SECONDS", -1)
    line = last_of(BCE, "p - y")
    assert (line.ends_stage, line.is_proved) == (True, False)


def test_a_line_is_undecided_when_its_work_runs_out(monkeypatch):
    board = Whiteboard(BCE[0])
    monkeypatch.setattr(limits, "WORK_PER_LINE", 20)
    line = board.write("p - y")
    assert (line.verdict, line.ends_stage) == ("undecided", False)


@pytest.mark.parametrize(
    ("name", "stage", "label"),
    [
        ("gaussian-mle", 0, "l"),
        ("logistic-hessian", 0, "H"),
        ("momentum-terminal-velocity", 1, "v_∞"),
        ("softmax-ignores-shifts", 0, "p1"),
    ],
)
def test_naming_the_result_does_not_finish_a_stage(name, stage, label):
    board = Whiteboard(name)
    board.stage_index = stage
    line = board.write(label)
    assert line.verdict == "follows"
    assert not line.ends_stage
