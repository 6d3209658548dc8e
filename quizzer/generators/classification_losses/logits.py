"""Checks and class names for the skills that pick one class from a list of logits."""

from quizzer.generators.kit import Sheet, at_least, require
from quizzer.maths import Array


def check_class(logits: Array, **indices: int) -> None:
    at_least(2, logits=logits)
    for name, index in indices.items():
        require(index < len(logits), f"{name} counts from 0, so it must be below {len(logits)}.")


def class_names(sheet: Sheet, logits: Array) -> list[str]:
    return sheet.scenario.classes[: len(logits)] or [f"class {i}" for i in range(len(logits))]
