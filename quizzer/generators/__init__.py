"""Skills: listing them, drawing problems and solving the learner's own numbers.

Listing reads only data/skills/. NumPy loads when the first problem is made.
"""

from collections.abc import Mapping
from functools import partial
from itertools import count
from typing import Any

from quizzer.errors import QuizzerError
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


def generate(skill_id: str, seed: int, *, pictures: bool = True) -> Problem:
    skill = find_skill(skill_id)
    from quizzer.generators.kit.skill_modules import draw_skill

    return draw_skill(skill, seed, pictures=pictures)


def solve_given(skill_id: str, givens: Mapping[str, Any], seed: int | None = None) -> Problem:
    """Solves these givens in the seed's scenario, or in the neutral one if there is no seed."""
    skill = find_skill(skill_id)
    from quizzer.generators.kit.skill_modules import solve_skill

    return solve_skill(skill, givens, seed)


def seed_about(skill_id: str, word: str, first_seed: int) -> int:
    """The next seed whose setting mentions the word, if any of the skill's settings does."""
    skill = find_skill(skill_id)
    from quizzer.generators.kit.skill_modules import dice_for

    wanted = [each for each in skill.scenarios if word.casefold() in str(vars(each)).casefold()]
    return next(s for s in count(first_seed) if not wanted or dice_for(skill, s).scenario in wanted)


def has_twist(skill_id: str) -> bool:
    from quizzer.generators.kit.skill_modules import twist_of

    return twist_of(find_skill(skill_id)) is not None


def twist(problem: Problem) -> Problem:
    """The follow-up to a problem: one given is changed, and one part is asked again."""
    from quizzer.generators.kit.skill_modules import twist_of

    found = twist_of(find_skill(problem.card_id))
    if found is None:
        raise QuizzerError(f"{problem.card_id} has no follow-up question. Start a new mock.")
    return found.follow_up(problem, partial(solve_given, problem.card_id, seed=problem.seed))
