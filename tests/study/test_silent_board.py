import json

from quizzer.derivations import pose
from quizzer.study.attempts import SilentBoard

DEFINITION = "let u = sum_i alpha_i y_i x_i"
LAST_STAGES = [["-sum_i alpha_i y_i"], ["(sum_i alpha_i) - u^T u/2"]]


def written(stages, derivation_id="dual-from-lagrangian"):
    attempt = SilentBoard(pose(derivation_id))
    for index, lines in enumerate(stages):
        if index:
            attempt.begin_next_stage()
        for line in lines:
            attempt.write(line)
    return attempt


def marked(stages, **which):
    attempt = written(stages, **which)
    attempt.finish()
    return attempt


def test_names_can_be_read_in_later_stages_and_after_resuming():
    assert not written([[], []]).board.preview("u^T u").readable
    attempt = written([[DEFINITION], []])
    resumed = SilentBoard(attempt.problem)
    resumed.restore(json.loads(json.dumps(attempt.to_json())))
    for each in (attempt, resumed):
        assert each.board.stage_index == 1
        assert each.board.preview("u^T u").message == "reads as uᵀu"
    assert resumed.stages == [[DEFINITION], []]
    assert resumed.lines_as_read == attempt.lines_as_read


def test_names_carry_into_later_stages_when_the_lines_are_checked():
    attempt = marked([[DEFINITION, "w - u"], *LAST_STAGES])
    assert attempt.score == 1
    assert attempt.line_notes[0].endswith("(definition)")


def test_a_name_survives_a_false_line_or_coming_after_the_goal():
    assert marked([[f"{DEFINITION} = 2w"], *LAST_STAGES]).score == 2 / 3
    assert marked([["w - sum_i alpha_i y_i x_i", DEFINITION], *LAST_STAGES]).score == 1


def test_a_line_that_finishes_two_stages_earns_each_once():
    both = "dL/dw = w - sum_i alpha_i y_i x_i; dL/db = -sum_i alpha_i y_i"
    assert marked([[both]]).score == 2 / 3
    assert marked([[both], LAST_STAGES[0]]).score == 2 / 3
