"""A derivation in the shape that every card is asked in."""

from quizzer.derivations.catalogue import find_derivation
from quizzer.problem import Problem, Step


def pose(derivation_id: str) -> Problem:
    derivation = find_derivation(derivation_id)
    lines = []
    for stage in derivation.stages:
        lines.append(stage.start)
        lines += [f"{stage.show(step)}   ({step.reason})" for step in stage.steps]
    return Problem(
        card_id=derivation_id,
        title=derivation.card.front,
        prompt=derivation.setting,
        steps=tuple(map(Step, [*lines, derivation.meaning])),
    )
