"""The contract, applied to every skill. `pytest -k SKILL-ID` runs one."""

import re
from graphlib import TopologicalSorter

import pytest

from quizzer.curriculum import skill_files
from quizzer.generators import generate, read_skills, skills
from quizzer.generators.registry import find_skill
from tests.generators.contract import ALL_PROBLEMS, EACH_PROBLEM

SEEDS = range(200)


def breaches(problems):
    """The first breach of each check, so that one run shows all there is to put right."""
    for check in EACH_PROBLEM:
        for problem in problems:
            try:
                check(problem)
            except AssertionError as error:
                yield f"{check.__name__}, seed {problem.seed}, {problem.givens}: {error}"
                break
    for check in ALL_PROBLEMS:
        try:
            check(problems)
        except AssertionError as error:
            yield f"{check.__name__}: {error}"


# One test a skill, so that its problems are drawn once however the tests are spread over workers.
@pytest.mark.parametrize("skill_id", skills())
def test_skill_keeps_the_contract(skill_id):
    from sklearn import config_context

    problems = [generate(skill_id, seed) for seed in SEEDS]
    with config_context(assume_finite=True, skip_parameter_validation=True):
        if found := list(breaches(problems)):
            pytest.fail("\n".join(found), pytrace=False)


@pytest.mark.parametrize("skill_id", skills())
def test_skill_is_fully_registered(skill_id):
    skill = find_skill(skill_id)
    assert re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", skill_id)
    assert skill.card.front
    assert skill.card.back
    assert 15 <= skill.card.par_seconds <= 600
    assert len({repr(scenario) for scenario in skill.scenarios}) >= 4
    assert set(skill.card.prerequisites) <= set(skills())


def test_ids_are_unique_across_topics():
    assert len(skills()) == sum(len(read_skills(path)) for path in skill_files())


def test_prerequisites_have_no_cycle():
    graph = {card.id: card.prerequisites for card in skills().values()}
    assert set(TopologicalSorter(graph).static_order()) == set(graph)
