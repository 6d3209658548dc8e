import pytest

from quizzer import generators
from quizzer.explorers.related import sliders_by_skill
from quizzer.study.exploring import OwnNumbers


def opened(problem):
    explorer = OwnNumbers(problem, sliders_by_skill()[problem.card_id]).load()
    return explorer, {control.name: control.start for control in explorer.controls}


@pytest.mark.parametrize("skill", sliders_by_skill())
def test_it_opens_on_the_problem_and_every_slider_changes_it(skill):
    problem = next(p for seed in range(20) if (p := generators.generate(skill, seed)).picture)
    explorer, start = opened(problem)
    first = explorer.scene(**start)
    assert repr(first.pictures) == repr([problem.picture])
    assert [value for _, value in first.readout] == [p.shown_in_full for p in problem.parts]
    for control in explorer.controls:
        tried = [control.values[place] for place in (0, len(control.values) // 2, -1)]
        scenes = [explorer.scene(**start | {control.name: value}) for value in tried]
        assert any(repr(s) != repr(first) and s.readout[0][0] != "No answer" for s in scenes)


def test_moving_a_point_solves_the_svm_again_or_says_why_it_cannot():
    problem = generators.solve_given("svm-two-points", {"positive": [0, 4], "negative": [2, 2]})
    explorer, _ = opened(problem)
    moved = explorer.scene(**{"Positive x₁": 5, "Positive x₂": 6})
    assert dict(moved.readout)["Full width of the margin"] == "5"  # a 3, 4, 5 triangle
    assert "No answer" in dict(explorer.scene(**{"Positive x₁": 2, "Positive x₂": 2}).readout)
