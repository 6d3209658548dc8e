"""An explorer is a set of controls and a function from their values to a scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from quizzer.picture import Picture


@dataclass(frozen=True)
class Control:
    name: str  # the keyword argument of `scene` that receives the value
    label: str
    values: Sequence[Any]  # from left to right
    start: Any
    show: Callable[[Any], str] = str


@dataclass(frozen=True)
class Scene:
    pictures: Sequence[Picture]  # side by side
    readout: Sequence[tuple[str, str]]  # a label, and its value
    table: str = ""  # Markdown, such as a confusion matrix
    idle: frozenset[str] = frozenset()  # the controls that have no effect at these settings


@dataclass(frozen=True)
class Explorer:
    controls: Sequence[Control]
    scene: Callable[..., Scene]
    to_try: str
