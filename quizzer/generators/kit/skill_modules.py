"""Running a skill's module through the problem builder."""

from collections.abc import Mapping
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

from quizzer.errors import QuizzerError
from quizzer.generators.kit.build import draw_problem, solve_problem
from quizzer.generators.kit.dice import Dice, Givens
from quizzer.generators.kit.givens import as_json, read_givens
from quizzer.generators.kit.sheet import Sheet
from quizzer.generators.kit.twists import Twist
from quizzer.generators.registry import Skill
from quizzer.problem import Problem


def module_of(skill: Skill) -> ModuleType:
    module = import_module(skill.module_name)
    for name in ("draw", "solve"):
        if not hasattr(module, name):
            raise QuizzerError(
                f"The skill {skill.card.id} has no {name}(). Add it to {module.__file__}."
            )
    return module


def dice_for(skill: Skill, seed: int) -> Dice:
    rng = Dice(f"{skill.card.id}:{seed}")  # a text seed is hashed alike in every process
    rng.scenario = rng.choice(skill.scenarios)
    return rng


def draw_skill(skill: Skill, seed: int, *, pictures: bool = True) -> Problem:
    module = module_of(skill)
    solve = partial(_check_and_solve, module)
    rng = dice_for(skill, seed)
    return draw_problem(skill.card, module.draw, solve, rng, seed=seed, pictures=pictures)


def solve_skill(skill: Skill, givens: Mapping[str, Any], seed: int | None) -> Problem:
    solve = partial(_check_and_solve, module_of(skill))
    scenario = skill.neutral if seed is None else dice_for(skill, seed).scenario
    return solve_problem(skill.card, solve, givens, scenario, seed=seed)


def twist_of(skill: Skill) -> Twist | None:
    return getattr(module_of(skill), "TWIST", None)


def _check_and_solve(module: ModuleType, sheet: Sheet, raw: Mapping[str, Any]) -> Givens:
    givens = read_givens(module.solve, raw)
    record: Givens = as_json(givens)  # copied first, in case `solve` changes an array in place
    module.solve(sheet, **givens)
    return record
