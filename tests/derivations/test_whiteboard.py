import io
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sympy
from sympy.parsing import sympy_parser

from quizzer.answers.parsing import parse
from quizzer.derivations import Whiteboard
from quizzer.derivations.checker.claims import Always, Comparison
from quizzer.derivations.checker.process import PROVER, Prover
from quizzer.derivations.checker.symbolic import prove
from tests.derivations.scripts import board_at

BCE, KERNEL, MEAN = ("bce-gradient", 0), ("quadratic-kernel", 0), ("mse-gives-mean", 1)
RATE, LOGIT = ("largest-learning-rate", 2), ("logit-is-log-odds", 0)


def write(where, text):
    return board_at(where).write(text)


@pytest.mark.parametrize(
    ("where", "text"),
    [
        (BCE, "dL/dz = −y + p"),
        (BCE, "= p(1-y) - y(1-p) = p - y"),
        (KERNEL, "K(x, z) = (x₂z₂)² + (√2·x1 x2)(√2·z1 z2) + (x_1 z_1)**2"),
        (MEAN, "y1/3 + y2/3 + y3/3 = c"),
        (RATE, "0 < η < 1/a"),
        (RATE, "1/a > eta"),
        (LOGIT, "=> z = -log(1/p - 1)"),
        (("gaussian-gives-mse", 0), "ln(2πσ²)/2 + ((μ-y)/σ)^2/2"),
        (("bernoulli-gives-bce", 0), "L = -(y log p + (1-y) log(1-p))"),
        (("sigmoid-derivative", 0), "σ'(z) = p - p²"),
        (("two-class-softmax", 0), "sigmoid(d)"),
        (("softmax-ce-derivative", 1), "-p2 - p3"),
        (("f1-in-counts", 0), "F1 = tp/(tp + (fp + fn)/2)"),
        (("slack-is-hinge", 0), "max(1 - f y, 0) ≤ ξ"),
        (("lambda-from-c", 1), "λ = 0.5/C"),
        (("why-adam-corrects-bias", 0), "m_{t+1} = g - g β^(t+1)"),
    ],
)
def test_other_spellings_finish_and_are_proved(where, text, with_sympy):
    line = write(where, text)
    assert (line.ends_stage, line.message) == (True, "That is the goal. Proved.")


@pytest.mark.parametrize(
    ("where", "text"),
    [
        (BCE, "p(1-p)((1-y)/(1-p) - y/p) + 0"),
        (BCE, "p^2 sqrt(1/p^2) - y"),
        (BCE, "(1e200 + p) - 1e200 - y"),
        (BCE, "p - y^2/y"),
        (KERNEL, "(z2 x2 + z1 x1)^2 + 0 + 0"),
        (KERNEL, "exp(2 ln|x1 z1 + x2 z2|)"),
        (MEAN, "dL/dc = 3c - y1 - y2 - y3 = 0"),
        (MEAN, "(3c - y1 - y2 - y3)^3 = 0"),
        (MEAN, "c = 4c - y1 - y2 - y3"),
        (RATE, "(1 - 2a eta)^2 < 1"),
        (LOGIT, "e^z = p/(1-p)"),
        (("mse-gives-mean", 0), "c^2 - 2c(y1+y2+y3)/3 + (y1^2+y2^2+y3^2)/3"),
    ],
)
def test_true_lines_short_of_the_goal_follow(where, text):
    line = write(where, text)
    assert (line.verdict, line.ends_stage) == ("follows", False)
    assert line.message.endswith("Checked numerically, not proved.")


@pytest.mark.parametrize(
    ("where", "text"),
    [
        (BCE, "p - y + 1e-200"),
        (BCE, "p - y + exp(-500)"),
        (BCE, "p - y + (1e200 + 1 - 1e200)"),
        (BCE, "max(p, 1e-12) - y"),
        (BCE, "p - y + 0*ln(p - 0.5)"),
        (BCE, "ln(p^y)"),
        (BCE, "p - y = y - p = p - y"),
        (BCE, "p = p - y"),
        (KERNEL, "(|x1| z1 + x2 z2)^2"),
        (KERNEL, "(min(x1, 1e9) z1 + x2 z2)^2"),
        (KERNEL, "(x1+x2+z1)^500"),
        (MEAN, "c = 0.3333(y1 + y2 + y3)"),
        (MEAN, "9c^2 = (y1 + y2 + y3)^2"),
        (MEAN, "(3c - y1 - y2 - y3)(c - pi)^2 = 0"),
        (MEAN, "3c >= y1 + y2 + y3"),
        (RATE, "eta <= 1/a"),
        (RATE, "eta < 2/a"),
        (RATE, "1e-7 < eta < 1/a"),
        (("slack-is-hinge", 0), "xi >= 1 + y f"),
        (("sigmoid-derivative", 0), "dp/dz = 1/(1 + e^-z)"),
    ],
)
def test_false_lines_get_a_counterexample(where, text):
    line = write(where, text)
    assert (line.verdict, line.ends_stage) == ("does-not-follow", False)
    assert line.counterexample.startswith("at ")


@pytest.mark.parametrize("text", ["", "q", "p -", "p = ", "p=" * 9 + "p", "\x1b[2J"])
def test_unreadable_lines_say_why(text):
    line = write(BCE, text)
    assert line.verdict == "unreadable"
    assert line.message
    assert line.shown.isprintable()
    assert not Whiteboard(BCE[0]).preview(text).readable


@pytest.mark.parametrize(
    ("text", "limit"),
    [("p" * 1001, "1,000"), ("p=" * 8 + "p", "8"), ("p = p, " * 9 + "p = p", "8")],
    ids=["characters", "expressions", "claims"],
)
def test_a_line_past_a_limit_is_told_the_limit(text, limit):
    assert f" {limit} " in write(BCE, text).message


def test_any_line_is_refused_or_shown_as_text_that_reads_the_same():
    pieces = [*"py12" * 3, *"+-*/^()=|!%² ", "ln", "√", "dy/dp", "d/dp(", "e", ".5", "\x1b"]
    board, rng, read = Whiteboard(BCE[0]), random.Random(1), 0
    for _ in range(2000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 7)))
        preview = board.preview(text)
        assert preview.message.isprintable(), text
        if preview.readable and "d/d" not in preview.message:
            assert board.preview(preview.message.removeprefix("reads as ")) == preview, text
            read += 1
    assert read > 200


@pytest.mark.parametrize("text", ["9^9^9^9", "exp(exp(exp(exp(9))))", "1e999999999", "(10^9)!"])
@pytest.mark.parametrize(("where", "label"), [(BCE, ""), (MEAN, "c = ")])
def test_hostile_lines_come_back_undecided(where, label, text):
    assert write(where, label + text).verdict == "undecided"


def test_sympy_never_decides_a_verdict_since_its_time_depends_on_the_machine(monkeypatch):
    monkeypatch.setattr(PROVER, "proves", lambda claim, deadline: True)
    assert write(BCE, "p - y + 1e999 - 1e999").verdict == "undecided"
    assert write(BCE, "y - p").verdict == "does-not-follow"


def test_hints_start_from_where_the_learner_stands():
    board = Whiteboard(BCE[0])
    assert "each fraction" in board.hint()
    assert "multiply out" in board.hint()
    board.write("p(1-y) - (1-p)y")
    board.write("y")
    assert "multiply out" in board.hint()
    assert board.hint() == board.hint() == "Next, cancel y·p: p − y"


def test_writing_after_the_end_is_harmless():
    board = Whiteboard(BCE[0])
    assert [board.write(it).ends_stage for it in ("p-y", "y", "p-y")] == [True, False, False]
    assert board.finished


def test_the_prover_recovers_from_an_overrun_in_a_thread_with_no_stderr(monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    prover, easy = Prover(), Always((Comparison(parse("2^2"), "=", parse("4")),), {})
    endless = Always((Comparison(parse("9^9^9^9"), "=", parse("4")),), {})

    def proves(claim, seconds):
        with ThreadPoolExecutor() as pool:
            return pool.submit(prover.proves, claim, time.monotonic() + seconds).result()

    assert proves(easy, 30)
    assert not proves(endless, 0.1)
    assert proves(easy, 30)
    prover.stop()


@pytest.mark.parametrize(
    ("where", "text"),
    [(BCE, "dL/dz = 0.5 (2p - 2y)"), (LOGIT, "z = ln(p/(1-p))"), (RATE, "1/a > eta")],
)
def test_no_text_reaches_the_parsers_of_sympy(where, text, monkeypatch):
    """The proof runs in this process, where every route from text to SymPy is watched."""
    parsed = []
    monkeypatch.setattr(sympy_parser, "stringify_expr", lambda code, *_: parsed.append(code))
    monkeypatch.setattr(sympy_parser, "eval_expr", lambda code, *_: parsed.append(code))
    monkeypatch.setattr(PROVER, "proves", lambda claim, deadline: prove(claim))
    assert write(where, text).is_proved
    assert write(where, "__import__('math').pi").verdict == "unreadable"
    assert parsed == []
    sympy.sympify("x")
    assert parsed, "The watch itself must notice a parse."
