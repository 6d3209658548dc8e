"""Fixed cases from worked/<topic>.toml: the keys, and the numbers that mistakes lead to."""

import tomllib
from pathlib import Path

import pytest

from quizzer.generators import skills, solve_given
from tests.generators.contract import agrees, steps_evaluate

CASES = [
    pytest.param(skill_id, case, id=f"{skill_id}-{number}")
    for path in sorted(Path(__file__).with_name("worked").glob("*.toml"))
    for skill_id, cases in tomllib.loads(path.read_text(encoding="utf-8")).items()
    for number, case in enumerate(cases, 1)
]


@pytest.mark.parametrize(("skill_id", "case"), CASES)
def test_worked_case(skill_id, case):
    problem = solve_given(skill_id, case["given"])
    parts = {part.id: part for part in problem.parts}
    assert case.keys() <= {"given", "expect", "mistakes"}
    assert case.get("expect") or case.get("mistakes")
    for part_id, expected in case.get("expect", {}).items():
        part = parts[part_id]
        assert agrees(part, part.answer, expected, rtol=1e-9, atol=1e-12), part.answer
    for part_id, mistakes in case.get("mistakes", {}).items():
        named = {mistake.id: mistake.answer for mistake in parts[part_id].mistakes}
        for mistake_id, expected in mistakes.items():  # given to five figures
            assert agrees(parts[part_id], named[mistake_id], expected, rtol=1e-4), mistake_id
    steps_evaluate(problem)


@pytest.mark.parametrize("skill_id", skills())
def test_skill_has_a_fixed_case(skill_id):
    if not any(case.values[0] == skill_id for case in CASES):
        file = f"tests/generators/worked/{skills()[skill_id].topic}.toml"
        pytest.fail(f"Add a [[{skill_id}]] case to {file}.", pytrace=False)
