"""A derivation in the shape that every card is asked in."""

from quizzer.derivations.catalogue import find_derivation
from quizzer.problem import Part, PartKind, Problem, Step


def pose(derivation_id: str) -> Problem:
    derivation = find_derivation(derivation_id)
    parts, lines = [], []
    for number, stage in enumerate(derivation.stages, 1):
        parts.append(Part(f"stage{number}", stage.goal, PartKind.EXPRESSION, stage.steps[-1].typed))
        lines.append(stage.start)
        lines += [f"{stage.show(step)}   ({step.reason})" for step in stage.steps]
    return Problem(
        card_id=derivation_id,
        title=derivation.card.front,
        prompt=derivation.setting,
        parts=tuple(parts),
        steps=tuple(map(Step, [*lines, derivation.meaning])),
    )
