"""What the samples may confirm and must refute, with no help from SymPy."""

import pytest

from tests.derivations.scripts import board_at

BCE, MEAN = ("bce-gradient", 0), ("mse-gives-mean", 1)


def write(where, text):
    return board_at(where).write(text)


@pytest.mark.parametrize(
    ("where", "text"),
    [
        (BCE, "p - y + exp(1e12 (p - 0.3)^2) - 1"),
        (BCE, "p - y + exp(1e12 sin(10 pi p)^2) - 1"),
        (MEAN, "c = (y1 + y2 + y3)/3 + exp(1e12 max(0, y1, y2)) - 1"),
    ],
    ids=["at-one-round-value", "at-every-round-value", "in-one-quadrant"],
)
def test_a_few_agreeing_samples_do_not_confirm_a_line(where, text):
    """Each line is false, but it overflows wherever it is false, so no sample refutes it."""
    line = write(where, text)
    assert (line.verdict, line.ends_stage) == ("undecided", False)


@pytest.mark.parametrize(
    "text",
    [
        "p - y + max(0, 1e-9 - |p - 0.123|)",
        "max(p, 1e-12) - y + 0*(3 + 4 + 5 + 6 + 7)",
        "((p - 1e-12)^2)^0.5 + 1e-12 - y",
    ],
)
def test_a_kink_is_found_near_a_number_in_the_line(text):
    assert write(BCE, text).verdict == "does-not-follow"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("y - p", "your line is 0.7, the start is −0.7"),
        ("ln(-p)", "your line is undefined, the start is −0.7"),
        ("p - y + 1e-30", "your line differs from the start by 1e−30"),
    ],
)
def test_a_counterexample_gives_the_true_values(text, fault):
    assert write(BCE, text).counterexample == f"at p = 0.3, y = 1 {fault}"


def test_a_hole_at_a_number_in_the_line_is_not_held_against_it():
    assert write(BCE, "(p - y) |p - 0.123|/|p - 0.123|").verdict == "follows"
