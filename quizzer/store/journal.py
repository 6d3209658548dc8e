"""A second copy of each event since the last backup, in case the database is lost in between."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from quizzer.card import CardKind
from quizzer.scheduling.events import Event
from quizzer.store.rows import Wording, event_from, event_row


class Journal:
    def __init__(self, folder: Path) -> None:
        self._current = folder / "recent.journal"

    def add(self, event: Event, wording: Wording | None) -> None:
        """The wording lets the event find its card, if the card is newer than the backup."""
        entry = json.dumps([event_row(event), wording and vars(wording)])
        # The event is already safe in the database, so a failure here must not fail the answer.
        with suppress(OSError):
            self._current.parent.mkdir(exist_ok=True)
            with self._current.open("a", encoding="ascii") as file:
                file.write(f"\n{entry}")  # the line break closes an entry that a crash cut short

    def rotate(self) -> list[Path]:
        """Starts a new file, and returns the earlier ones, to which nothing more is added."""
        with suppress(OSError):
            self._current.rename(self._current.with_stem(f"recent-{token_hex(4)}"))
        return [path for path in self.files() if path != self._current]

    def files(self) -> list[Path]:
        return sorted(self._current.parent.glob("recent*.journal"))


def entries(path: Path) -> Iterator[tuple[Event, Wording | None]]:
    for line in path.read_bytes().splitlines():
        with suppress(ValueError, TypeError, KeyError):  # a line that a crash cut short
            row, fields = json.loads(line)
            wording = fields and Wording(**fields | {"kind": CardKind(fields["kind"])})
            yield event_from(row), wording
