"""Reads what the learner types, and marks it."""

from quizzer.answers.marking import Mark, Preview, Verdict, mark, preview
from quizzer.answers.reading import stated_number
from quizzer.answers.tolerance import confusable

__all__ = ["Mark", "Preview", "Verdict", "confusable", "mark", "preview", "stated_number"]
