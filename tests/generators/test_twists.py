import pytest

from quizzer import generators
from quizzer.answers import Verdict, mark
from quizzer.generators.twists import TWISTS
from tests.generators.contract import keys_agree_with_the_oracle


@pytest.mark.parametrize("skill_id", TWISTS)
def test_a_follow_up_changes_one_given_and_has_a_true_key(skill_id):
    for seed in range(12):
        problem = generators.generate(skill_id, seed)
        follow_up = generators.twist(problem)
        changed = [
            name for name, value in problem.givens.items() if follow_up.givens[name] != value
        ]
        assert changed == [TWISTS[skill_id].given]
        whole = generators.solve_given(skill_id, follow_up.givens, seed)
        keys_agree_with_the_oracle(whole)
        [part] = follow_up.parts
        assert part in whole.parts
        assert mark(follow_up, {part.id: part.shown})[0].verdict is Verdict.RIGHT


def test_stored_givens_and_a_seed_give_the_same_problem_back():
    problem = generators.generate("naive-bayes", 5)
    assert generators.solve_given("naive-bayes", problem.givens, 5) == problem
