"""The contract, applied to every skill. `pytest -k SKILL-ID` runs one."""

import re
from graphlib import TopologicalSorter

import pytest

from quizzer.curriculum import skill_files
from quizzer.generators import read_skills, skills
from quizzer.generators.registry import find_skill
from tests.generators.contract import breaches


# Each skill has one test, so that its problems are drawn once however the tests are shared out.
@pytest.mark.parametrize("skill_id", skills())
def test_skill_keeps_the_contract(skill_id):
    if found := breaches(skill_id):
        pytest.fail("\n".join(f"{check}: {why}" for check, why in found.items()), pytrace=False)


@pytest.mark.parametrize("skill_id", skills())
def test_skill_is_fully_registered(skill_id):
    skill = find_skill(skill_id)
    assert re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", skill_id)
    assert skill.card.front
    assert skill.card.back
    assert 15 <= skill.card.par_seconds <= 600, "par_seconds must be from 15 to 600"
    assert len({repr(scenario) for scenario in skill.scenarios}) >= 4, "write four scenarios"
    assert set(skill.card.prerequisites) <= set(skills())


def test_ids_are_unique_across_topics():
    assert len(skills()) == sum(len(read_skills(path)) for path in skill_files())


def test_prerequisites_have_no_cycle():
    graph = {card.id: card.prerequisites for card in skills().values()}
    assert set(TopologicalSorter(graph).static_order()) == set(graph)
