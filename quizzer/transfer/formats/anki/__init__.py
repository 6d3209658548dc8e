"""Anki's packages, read and written without Anki."""
