"""Reading and showing the short texts that several skills take as givens."""

from collections.abc import Iterable

from quizzer.generators.kit import escaped


def tokens_of(text: str) -> list[str]:
    """Splits a text at its spaces, ignoring case."""
    return text.lower().split()


def quoted(text: str) -> str:
    return f"“{escaped(text)}”"


def all_quoted(texts: Iterable[str]) -> str:
    return ", ".join(map(quoted, texts))
