"""Derivations, and the whiteboard that checks the learner's lines."""

from quizzer.derivations.catalogue import derivations, read_derivations
from quizzer.derivations.posing import pose
from quizzer.derivations.whiteboard import Line, LineVerdict, Whiteboard

__all__ = ["Line", "LineVerdict", "Whiteboard", "derivations", "pose", "read_derivations"]
