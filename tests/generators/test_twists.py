import pytest

from quizzer import generators
from quizzer.errors import QuizzerError


def test_a_follow_up_announces_its_change_and_asks_one_part():
    follow_up = generators.twist(generators.solve_given("svm-margin", {"w": [3, 4]}))
    assert follow_up.prompt.startswith("**Now suppose w is twice as long.**")
    assert [(part.id, part.answer) for part in follow_up.parts] == [("width", 0.2)]


def test_a_skill_need_not_have_a_follow_up():
    assert not generators.has_twist("dot-product")
    with pytest.raises(QuizzerError, match="no follow-up"):
        generators.twist(generators.generate("dot-product", 0))


def test_stored_givens_and_a_seed_give_the_same_problem_back():
    problem = generators.generate("naive-bayes", 5)
    assert generators.solve_given("naive-bayes", problem.givens, 5) == problem
