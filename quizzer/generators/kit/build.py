"""Running a skill's module: draw the givens, solve them, vet the mistakes."""

import re
from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from itertools import combinations
from typing import Any

import numpy as np

from quizzer.answers import confusable
from quizzer.errors import QuizzerError
from quizzer.generators.kit.dice import Dice
from quizzer.generators.kit.givens import as_json, read_givens
from quizzer.generators.kit.sheet import Sheet, UnsuitableDrawError, is_defined
from quizzer.generators.pictures.layers import attempt
from quizzer.generators.registry import Skill
from quizzer.problem import Part, Problem, Value

MOST_DRAWS = 500
_NOT_A_NUMBER = re.compile(r"\b(nan|inf)\b")


def dice_for(skill: Skill, seed: int) -> Dice:
    rng = Dice(f"{skill.card.id}:{seed}")  # a text seed is hashed alike in every process
    rng.scenario = rng.choice(skill.scenarios)
    return rng


def drawn_problem(skill: Skill, seed: int) -> Problem:
    draw = import_module(skill.module_name).draw
    rng = dice_for(skill, seed)
    for _ in range(MOST_DRAWS):
        sheet = Sheet(rng.scenario, drawn=True)
        try:
            problem = _solved(skill, sheet, as_json(draw(rng)))
        except UnsuitableDrawError:
            reason = "the skill avoids it"
        except QuizzerError as refusal:
            reason = str(refusal)
        else:
            reason = next(filter(None, map(_clash, problem.parts)), "")
            if not reason:
                return _finished(problem, sheet, seed)
    raise QuizzerError(
        f"{skill.card.id} found no usable numbers for seed {seed} (last draw: {reason}). "
        "Try another seed."
    )


def given_problem(skill: Skill, givens: Mapping[str, Any], seed: int | None) -> Problem:
    scenario = skill.neutral if seed is None else dice_for(skill, seed).scenario
    sheet = Sheet(scenario, drawn=False)
    try:
        problem = _solved(skill, sheet, givens)
    except (ArithmeticError, ValueError) as error:
        raise _undefined("The working") from error
    parts = tuple(map(_with_visible_mistakes, problem.parts))
    return _finished(replace(problem, parts=parts), sheet, seed)


def _finished(problem: Problem, sheet: Sheet, seed: int | None) -> Problem:
    sketch, picture = attempt(sheet.build_sketch), attempt(sheet.build_picture)
    return replace(problem, seed=seed, sketch=sketch, picture=picture)


def _solved(skill: Skill, sheet: Sheet, raw: Mapping[str, Any]) -> Problem:
    solve = import_module(skill.module_name).solve
    givens = read_givens(solve, raw)
    record = as_json(givens)
    with np.errstate(all="ignore"):
        solve(sheet, **givens)
    for part in sheet.parts:
        if not is_defined(part.answer):
            raise _undefined(f"The answer to {part.id}")
    for step in sheet.steps:
        if not is_defined(step.value or 0) or _NOT_A_NUMBER.search(step.expression or ""):
            raise _undefined("The working")
    return Problem(
        card_id=skill.card.id,
        title=skill.card.front,
        prompt="\n\n".join(sheet.blocks),
        parts=tuple(sheet.parts),
        steps=tuple(sheet.steps),
        back=skill.card.back,
        givens=record,
    )


def _undefined(subject: str) -> QuizzerError:
    return QuizzerError(
        f"{subject} overflows or is undefined for these givens. Try less extreme numbers."
    )


def _clash(part: Part) -> str:
    """Why marking could not tell this part's key and mistakes apart; empty if it can."""
    answers = [("the key", part.answer), *((m.id, m.answer) for m in part.mistakes)]
    for name, answer in answers:
        if not is_defined(answer):
            return f"{name} is undefined"
    for (name, answer), (other_name, other) in combinations(answers, 2):
        if confusable(part.kind, answer, other):
            return f"in {part.id}, {other_name} looks like {name}"
    return ""


def _with_visible_mistakes(part: Part) -> Part:
    visible = (
        mistake
        for mistake in part.mistakes
        if is_defined(mistake.answer) and not _coincide(mistake.answer, part.answer)
    )
    return replace(part, mistakes=tuple(visible))


def _coincide(a: Value, b: Value) -> bool:
    if isinstance(a, str) or isinstance(b, str):
        return a == b
    return np.shape(a) == np.shape(b) and np.allclose(a, b, rtol=1e-9, atol=0)
