"""Derivations, and the whiteboard that checks the learner's lines."""

from quizzer.derivations.board import Whiteboard
from quizzer.derivations.catalogue import derivations, read_derivations
from quizzer.derivations.posing import pose
from quizzer.derivations.rulings import CheckedLine, LineVerdict, Role

__all__ = [
    "CheckedLine",
    "LineVerdict",
    "Role",
    "Whiteboard",
    "derivations",
    "pose",
    "read_derivations",
]
