"""A card is anything scheduled: a skill, a derivation or a flashcard."""

from dataclasses import dataclass
from enum import StrEnum


class CardKind(StrEnum):
    SKILL = "skill"
    DERIVATION = "derivation"
    BASIC = "basic"
    CLOZE = "cloze"
    TERM = "term"
    DEFINITION = "definition"
    INTERVIEW = "interview"


@dataclass(frozen=True)
class Card:
    """A skill's front is its title and its back the method. Both sides are Markdown."""

    id: str
    kind: CardKind
    deck: str
    topic: str
    front: str
    back: str
    tags: tuple[str, ...] = ()
    path: str = ""
    line: int = 0
    family: str = ""  # shared by siblings, such as the spans of one cloze; else empty
    aliases: tuple[str, ...] = ()
    par_seconds: int | None = None
    prerequisites: tuple[str, ...] = ()
