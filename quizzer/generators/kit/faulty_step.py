"""Skills that show a worked solution with one slip carried forward, and ask where it starts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from quizzer.figures import WORKING_DIGITS, figure, figures
from quizzer.generators.kit.givens import require
from quizzer.generators.kit.sheet import Sheet
from quizzer.maths import Array

# A drawn slip must move its line by this share, so that it cannot pass for rounding.
_PLAIN_TO_SEE = 0.03


@dataclass(frozen=True)
class WorkedLine:
    label: str
    expression: str | None  # None where the value is a list
    value: float | Array

    def written(self) -> str:
        if self.expression is None:
            return f"{self.label}: {figures(np.atleast_1d(self.value), WORKING_DIGITS)}"
        arithmetic = self.expression.replace("**2", "²").replace("*", "×")
        return f"{self.label}: {arithmetic} = {figure(float(self.value), WORKING_DIGITS)}"


# Works the whole solution with the named slip, or with none.
Working = Callable[[str | None], Sequence[WorkedLine]]


def ask_for_the_fault(
    sheet: Sheet, working: Working, slip: str, slips: Mapping[str, str], *, result: str, method: str
) -> None:
    """`slips` says what each slip does, in words that follow "Line 2"."""
    right, shown = working(None), working(slip)
    finite = all(np.isfinite(line.value).all() for line in (*right, *shown))
    require(finite, f"With the slip {slip}, the working is undefined. Choose another slip.")
    changed = [i for i, pair in enumerate(zip(right, shown, strict=True)) if _differ(*pair, 1e-3)]
    require(changed, f"The slip {slip} barely changes this working. Choose another slip.")
    first = changed[0]
    sheet.avoid(not _differ(right[first], shown[first], _PLAIN_TO_SEE))

    sheet.say("This working has one slip, which later lines carry forward. Ignore rounding.")
    sheet.say("\n".join(f"{i}. {line.written()}" for i, line in enumerate(shown, 1)))

    numbers = [str(i + 1) for i in range(len(shown))]
    sheet.choice("line", "Number of the first wrong line", numbers[first], numbers)
    for number in numbers[:first]:
        sheet.mistake(f"sound-line-{number}", number, "That line is right; the slip comes later.")
    for number in numbers[first + 1 :]:
        sheet.mistake(
            f"later-line-{number}",
            number,
            "That line is sound, given the lines above it; the slip comes earlier.",
        )

    sheet.number("value", f"The right {result}", float(right[-1].value))
    sheet.mistake(
        "slip-kept",
        shown[-1].value,
        "That is the faulty working's result; mend the slip and redo the lines after it.",
    )

    sheet.step(method)
    sheet.step(f"Line {first + 1} {slips[slip]}. Mended from there:")
    for line in right[first:]:
        if line.expression is None:
            sheet.step(line.written())
        else:
            sheet.step(line.label, line.expression, float(line.value))


def _differ(right: WorkedLine, shown: WorkedLine, share: float) -> bool:
    return not np.allclose(shown.value, right.value, rtol=share, atol=0)
