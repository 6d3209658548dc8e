"""Skills: listing them, drawing problems and solving the learner's own numbers.

Listing reads only data/skills/. NumPy loads when the first problem is made.
"""

from collections.abc import Mapping
from itertools import count
from typing import Any

from quizzer.generators.registry import find_skill, read_skills, skills
from quizzer.problem import Problem

__all__ = [
    "SEEDS",
    "generate",
    "has_twist",
    "read_skills",
    "seed_about",
    "skills",
    "solve_given",
    "twist",
]

SEEDS = 1_000_000  # how many seeds a sitting draws from


def generate(skill_id: str, seed: int) -> Problem:
    skill = find_skill(skill_id)
    from quizzer.generators.kit.build import drawn_problem

    return drawn_problem(skill, seed)


def solve_given(skill_id: str, givens: Mapping[str, Any], seed: int | None = None) -> Problem:
    """Told in the setting of that seed, or else in neutral words."""
    skill = find_skill(skill_id)
    from quizzer.generators.kit.build import given_problem

    return given_problem(skill, givens, seed)


def seed_about(skill_id: str, word: str, first_seed: int) -> int:
    """The next seed whose setting mentions the word, if any of the skill's settings does."""
    skill = find_skill(skill_id)
    from quizzer.generators.kit.build import dice_for

    wanted = [each for each in skill.scenarios if word.casefold() in str(vars(each)).casefold()]
    return next(s for s in count(first_seed) if not wanted or dice_for(skill, s).scenario in wanted)


def has_twist(skill_id: str) -> bool:
    from quizzer.generators.twists import TWISTS

    return skill_id in TWISTS


def twist(problem: Problem) -> Problem:
    from quizzer.generators.twists import twisted

    return twisted(problem)
