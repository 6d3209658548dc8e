"""`ans`, which stands for the learner's previous answer as it does on a calculator."""

import re

from quizzer.answers.tree import UnreadableError
from quizzer.problem import Value

_ANS = r"(?i) ?(?:(?<=\dx)|(?<![a-z]))ans(?![a-z])"
_AS_LABEL = re.compile(r"(?i)^ans ?[=:] ?(?=\S)")
_SCALAR = re.compile(_ANS)
_INDEXED = re.compile(_ANS + r"(?:_?(\d{1,3})|\((\d{1,3})\))?")
_UNCLEAR_POWER = re.compile(r"(?i)(?:[a-z]{2}|log\w+) ans\^")


def with_previous(text: str, previous: Value | None, *, takes_vector: bool = False) -> str:
    """Writes out `ans` in normalised text. After a vector, `ans2` is its second entry."""
    text = _AS_LABEL.sub("", text)
    if not _SCALAR.search(text):
        return text
    if previous is None or isinstance(previous, str):
        raise UnreadableError("“ans” is your previous answer, and there is none. Type the number.")
    if _UNCLEAR_POWER.search(text):
        raise UnreadableError("It is ambiguous what the power applies to. Bracket the argument.")
    if not isinstance(previous, tuple):
        if re.search(r"(?i)ans_?\d", text):
            raise UnreadableError("Your previous answer is one number. Type ans alone.")
        return _SCALAR.sub(lambda found: _spaced(found, f"({previous!r})"), text)

    def entry(found: re.Match[str]) -> str:
        index = found[1] or found[2]
        if index is None and takes_vector:
            return _spaced(found, f"({'; '.join(map(repr, previous))})")
        if not 1 <= int(index or 0) <= len(previous):
            raise UnreadableError(
                f"Your previous answer is a vector. Pick an entry, from ans1 to ans{len(previous)}."
            )
        return _spaced(found, f"({previous[int(index) - 1]!r})")

    return _INDEXED.sub(entry, text)


def _spaced(found: re.Match[str], value: str) -> str:
    """Keeps the space before `ans`, except in "2 ans", where "2 (…)" would look like a remark."""
    after_number = found.string[: found.start()][-1:].isdigit()
    return f" {value}" if found[0].startswith(" ") and not after_number else value
