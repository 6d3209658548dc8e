"""Derivations, and the whiteboard that checks the learner's lines."""

from quizzer.derivations.catalogue import derivations, read_derivations
from quizzer.derivations.posing import pose
from quizzer.derivations.whiteboard import CheckedLine, LineVerdict, Whiteboard

__all__ = ["CheckedLine", "LineVerdict", "Whiteboard", "derivations", "pose", "read_derivations"]
