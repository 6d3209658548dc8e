"""What can truthfully be said of a wrong answer that matches no named mistake."""

from collections.abc import Sequence

from quizzer.answers.reading import Reading
from quizzer.answers.spelling import listed
from quizzer.answers.tolerance import matches
from quizzer.figures import counted
from quizzer.problem import PartKind

_NEAR = 0.03
_POWERS_OF_TEN = (1, 2, 3, 4, 5, 6)


def observe(kind: PartKind, typed: Sequence[Reading], key: Sequence[float]) -> str:
    if matches(kind, typed, [-entry for entry in key]):
        return "The size is right but the sign is flipped."
    for power in _POWERS_OF_TEN:
        for scale, way in ((10.0**power, "large"), (10.0**-power, "small")):
            if matches(kind, typed, [entry * scale for entry in key]):
                return f"The digits are right but the answer is {10**power:,} times too {way}."
    if len(key) > 1:
        return _observe_entries(kind, typed, key)
    if kind is PartKind.INTEGER:
        is_fraction = float(key[0]).is_integer() and not typed[0].value.is_integer()
        return "The answer is a whole number." if is_fraction else ""
    if abs(typed[0].value - key[0]) <= _NEAR * abs(key[0]):
        return "Close, but not within 0.5%. If you rounded on the way, keep more digits."
    return ""


def observe_choices(picked: set[str], key: set[str]) -> str:
    faults = []
    if extra := sorted(picked - key):
        faults.append(f"Should not be picked: {', '.join(extra)}.")
    if missed := key - picked:
        faults.append(f"You left out {counted(len(missed), 'right choice')}.")
    return " ".join(faults)


def _observe_entries(kind: PartKind, typed: Sequence[Reading], key: Sequence[float]) -> str:
    if matches(kind, sorted(typed, key=lambda entry: entry.value), sorted(key)):
        return "The entries are right but in the wrong order."
    pairs = enumerate(zip(typed, key, strict=True), 1)
    off = [str(place) for place, (entry, wanted) in pairs if not matches(kind, [entry], [wanted])]
    if len(off) == len(key):
        return ""
    if len(off) == 1:
        return f"Only entry {off[0]} is off."
    return f"Only entries {listed(off, 'and')} are off."
