"""Whatever quizzer prints as a line of a derivation can be typed back."""

import pytest

from quizzer.derivations import Whiteboard, derivations, pose
from tests.derivations.scripts import board_at


@pytest.mark.parametrize("name", derivations())
def test_the_worked_solution_follows_and_only_its_last_lines_end_stages(name):
    board = Whiteboard(name)
    printed = (step.text for step in pose(name).steps)
    for stage in board.stages:
        for steps_left in reversed(range(len(stage.steps) + 1)):
            assert not board.finished
            line = board.write(next(printed))
            assert (line.verdict, line.ends_stage) == ("follows", steps_left == 0), line
    assert board.finished


@pytest.mark.parametrize("name", derivations())
def test_a_hint_pasted_whole_reads_as_its_step(name):
    for index, stage in enumerate(Whiteboard(name).stages):
        board = board_at((name, index))
        for step in stage.steps:
            hint, expected = board.hint(), board.preview(stage.display.chains(step.chains))
            assert expected.readable
            assert board.preview(hint) == expected, hint


@pytest.mark.parametrize("name", derivations())
def test_a_model_line_reads_the_same_as_its_preview(name):
    for index, stage in enumerate(Whiteboard(name).stages):
        board = board_at((name, index))
        for step in stage.steps:
            preview = board.preview(step.typed)
            assert preview.readable, preview
            again = board.preview(preview.message.removeprefix("reads as "))
            assert again.message.replace(" ", "") == preview.message.replace(" ", "")
