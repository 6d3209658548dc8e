from dataclasses import dataclass, field
from pathlib import Path

from quizzer.card import Card
from quizzer.transfer.formats.incoming import Remark


@dataclass
class ImportReport:
    """What an import did. The first four counts are of cards."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    events: int = 0
    decks: list[str] = field(default_factory=list)  # those that gained cards
    skipped: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    preview: list[Card] = field(default_factory=list)
    kept: dict[Path, Path] = field(default_factory=dict)  # each file replaced, and its copy
