"""A short run of the lines that benchmarks/fuzz.py makes up."""

from random import Random

import pytest

from benchmarks.fuzz_lines import LineMaker
from quizzer.derivations import Whiteboard


@pytest.mark.parametrize("name", ["bce-gradient", "least-squares-gradient", "variance-shortcut"])
def test_made_up_lines_get_a_printable_verdict(name):
    rng, verdicts = Random(name), set()
    for _ in range(15):
        board = Whiteboard(name)
        for text in LineMaker(board.stage, rng).lines():
            line = board.write(text)
            assert line.message, text
            assert (line.shown + line.message).isprintable(), text
            verdicts.add(line.verdict)
    assert verdicts >= {"follows", "does-not-follow", "unreadable"}


def test_a_false_equation_among_hessians_is_not_accepted():
    assert Whiteboard("logistic-hessian").write("L @ L = 0").verdict != "follows"
