"""Skills: listing them, drawing problems and solving the learner's own numbers.

Listing reads only data/skills/. NumPy loads when the first problem is made.
"""

from collections.abc import Mapping
from typing import Any

from quizzer.generators.registry import find_skill, read_skills, skill_files, skills
from quizzer.problem import Problem

__all__ = ["generate", "read_skills", "skill_files", "skills", "solve_given"]


def generate(skill_id: str, seed: int) -> Problem:
    skill = find_skill(skill_id)
    from quizzer.generators.making import drawn_problem

    return drawn_problem(skill, seed)


def solve_given(skill_id: str, givens: Mapping[str, Any]) -> Problem:
    skill = find_skill(skill_id)
    from quizzer.generators.making import given_problem

    return given_problem(skill, givens)
