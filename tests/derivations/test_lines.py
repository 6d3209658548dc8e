"""Writes each script in lines/ on a whiteboard. scripts.py describes their format."""

import pytest

from tests.derivations.scripts import all_scripts


@pytest.mark.parametrize("script", all_scripts(), ids=lambda it: f"{it.place}-{it.derivation}")
def test_each_line_gets_its_verdict(script):
    board, faults = script.board(), []
    for line in script.lines:
        board.stage_index = board.stage_index  # reopens the last stage, so it can be ended again
        written = board.write(line.text)
        if written.verdict != line.verdict or (line.must_end_stage and not written.ends_stage):
            faults.append(f"{line.text}\n  {written.verdict}: {written.message}")
    assert script.lines
    assert not faults, "\n".join(faults)
