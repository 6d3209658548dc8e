"""Moves cards and histories into and out of the learner's home."""
