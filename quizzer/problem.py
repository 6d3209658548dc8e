"""The one shape in which every card is asked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from quizzer.figures import figure, figures
from quizzer.picture import Picture

Value = float | tuple[float, ...] | str


class PartKind(StrEnum):
    NUMBER = "number"
    INTEGER = "integer"
    VECTOR = "vector"
    CHOICE = "choice"
    TERM = "term"


class Bound(StrEnum):
    """What a number limits, which says the sign that it may be typed with."""

    UPPER = "upper"  # η < 2
    LOWER = "lower"  # n ≥ 1055
    EITHER_SIDE = "either-side"  # ±0.032


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that learners reach by a known route."""

    id: str
    answer: Value
    explanation: str


@dataclass(frozen=True)
class Choice:
    key: str  # what the learner types: "b", "yes", "3"
    text: str = ""  # empty when the key says it all


@dataclass(frozen=True)
class Term:
    """A glossary entry. The definition is Markdown; the names are plain."""

    id: str
    name: str
    aliases: tuple[str, ...]
    definition: str
    near_names: tuple[str, ...] = ()  # neither right nor wrong, so the learner is asked again


@dataclass(frozen=True)
class Part:
    """One thing to answer. A choice's answer is its key, or several keys joined by ", "."""

    id: str
    prompt: str
    kind: PartKind
    answer: Value
    mistakes: tuple[Mistake, ...] = ()
    choices: tuple[Choice, ...] = ()
    terms: tuple[Term, ...] = ()  # the term asked for, then those it could be confused with
    several: bool = False  # any number of the choices may be picked
    in_percent: bool = False  # the key is 12.5 for 12.5%, so a typed % sign divides nothing
    exact: bool = False  # a count that is not one whole number: a vector, or one with halves
    large: bool = False  # thousands are expected, so a typed 1,448 is not a decimal
    power_of_ten: int = 0  # 12 if the key is in trillions
    bound: Bound | None = None
    leeway: float | None = None  # for a key written on a card: half a unit of its last digit
    # What each entry of a vector, or each choice, may be called. Synonyms are parted by ", ".
    labels: tuple[str, ...] = ()
    # This part's answer, worked from the learner's values for the earlier parts, by part id.
    follow_through: Callable[[Mapping[str, Any]], Any] | None = field(default=None, compare=False)

    @property
    def is_exact(self) -> bool:
        return self.exact or self.kind is PartKind.INTEGER

    @property
    def shown(self) -> str:
        return self.show(self.answer)

    @property
    def shown_in_full(self) -> str:
        """For a choice, its words as well as its key."""
        picked = [c for c in self.choices if c.text and c.key in self.shown.split(", ")]
        return "; ".join(f"{choice.key}) {choice.text}" for choice in picked) or self.shown

    def show(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        if isinstance(value, tuple):
            return figures(value)
        return figure(value) + ("%" if self.in_percent else "")


@dataclass(frozen=True)
class Step:
    """A line of a worked solution. `expression` is arithmetic that SymPy reads too."""

    text: str
    expression: str | None = None
    value: float | None = None


@dataclass(frozen=True)
class Problem:
    """A question as asked. `prompt` and `back` are Markdown; all other text is plain."""

    card_id: str
    title: str
    prompt: str
    parts: tuple[Part, ...] = ()
    steps: tuple[Step, ...] = ()
    back: str = ""
    givens: Mapping[str, Any] = field(default_factory=dict)
    seed: int | None = None
    sketch: Picture | None = None  # the givens alone, safe to show with the question
    picture: Picture | None = None  # shown with the solution
