"""What any reader of foreign cards hands over."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import IO, NamedTuple

from quizzer.card import CardKind

# Told what is under way, and how much of how much is done.
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Remark:
    where: str
    reason: str


class PastAnswer(NamedTuple):
    at: int  # microseconds since 1970, UTC
    grade: int
    seconds: float | None


@dataclass(frozen=True)
class Schedule:
    """Where the other program had got to with a card."""

    due: date
    interval: int
    ease: int  # hundredths
    passes_running: int
    lapses: int


@dataclass(frozen=True)
class History:
    answers: Sequence[PastAnswer] = ()
    schedule: Schedule | None = None  # None for a new card
    suspended: bool = False


@dataclass(slots=True)  # never changed, but far quicker to make unfrozen
class Note:
    """One entry of a deck file. Sides are Markdown, and a cloze's front has its spans."""

    id: str  # valid as an explicit id, and the same in every import
    where: str  # for the report: "line 12", or the start of the note
    deck: str  # levels joined by "::"
    kind: CardKind  # basic, cloze or term; a term's front is the term
    front: str
    back: str = ""  # for a cloze, anything extra to show with the answer
    tags: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    topic: str = ""
    typed_answer: str = ""  # plain text that the learner must type, if any
    family: str = ""  # shared with its siblings, such as a card and its reverse
    links: tuple[tuple[str, str], ...] = ()
    is_guessed: bool = False  # laid out without its note type's templates
    # By cloze number less one; for other kinds, by the card's place in the note.
    histories: Mapping[int, History] = field(default_factory=dict)


@dataclass
class Incoming:
    notes: list[Note] = field(default_factory=list)
    # Sides name these as `media/NAME`, URL-quoted. Each opens a stream of the file's bytes.
    media: dict[str, Callable[[], IO[bytes]]] = field(default_factory=dict)
    skipped: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
