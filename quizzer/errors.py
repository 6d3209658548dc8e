"""The one error that reaches the learner."""

from collections.abc import Iterable


class QuizzerError(Exception):
    """Something the learner can put right. The message names the cause and the remedy."""


def unknown_name(noun: str, name: str, known: Iterable[str], remedy: str = "") -> QuizzerError:
    """The error for a misspelt skill, deck or topic, with the nearest names."""
    from rapidfuzz import process, utils

    nearest = process.extract(
        name[:100], sorted(set(known)), processor=utils.default_process, limit=3, score_cutoff=60
    )
    guess = f"Did you mean {' or '.join(match for match, _, _ in nearest)}?" if nearest else ""
    return QuizzerError(" ".join(filter(None, [f"No {noun} is called {name!r}.", guess, remedy])))
