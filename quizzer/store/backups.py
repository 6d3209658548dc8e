"""Dated copies of the database. None is deleted while it holds an event that the newest lacks."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from secrets import token_hex

from quizzer.errors import QuizzerError
from quizzer.files import flush_to_disk
from quizzer.store import journal, schema
from quizzer.store.sqlite import DAMAGE, UnwritableError, connect, open_read_only, result_code, uri

KEPT_DAYS = 7
KEPT_MONTHS = 3
_FRESH_FOR = timedelta(hours=1)
_NAME = "quizzer-%Y-%m-%d-%H%M%S.db"
_VERSION_IN_HEADER = slice(60, 64)


class Backups:
    def __init__(self, database: Path) -> None:
        self._database = database
        self.folder = database.with_name("backups")
        self.journal = journal.Journal(self.folder)
        self._last_made = self.folder / ".latest"  # dates mislead if the clock was set back

    def newest_first(self) -> list[Path]:
        last_made = ""
        with suppress(OSError, UnicodeError):
            last_made = self._last_made.read_text("ascii")
        return sorted(self._by_date(), key=lambda path: path.name == last_made)[::-1]

    def set_aside(self) -> list[Path]:
        """Lists the databases that a restore or an upgrade has replaced, newest first."""
        return sorted(self.folder.glob("replaced-*.db"), reverse=True)

    def place_to_set_aside(self, now: datetime, label: str = "") -> Path:
        return self.folder / f"replaced-{now:%Y-%m-%d-%H%M%S}-{token_hex(2)}{label}.db"

    def hold_history(self) -> bool:
        return bool(self._by_date() or self.journal.files() or self.set_aside())

    def is_fresh(self, now: datetime) -> bool:
        earliest, latest = (now - _FRESH_FOR).strftime(_NAME), now.strftime(_NAME)
        return any(earliest <= path.name <= latest for path in self.newest_first()[:1])

    def make(self, now: datetime) -> None:
        journals = self.journal.rotate()
        while (made := self.folder / now.strftime(_NAME)).exists():
            now += timedelta(seconds=1)
        self.copy_to(made)
        with suppress(OSError):
            self._last_made.write_text(made.name, "ascii")
        self.discard_journals(journals, made)
        self._thin_out(made, now)

    def copy_to(self, path: Path) -> None:
        """VACUUM reads every row, so a damaged database fails here and never displaces a backup."""
        draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        try:
            self.folder.mkdir(exist_ok=True)
            with closing(connect(self._database)) as source:
                source.execute("VACUUM INTO ?", [str(draft)])
            with draft.open("rb+") as file:
                flush_to_disk(file)
            draft.replace(path)
        except (OSError, sqlite3.Error) as error:
            if result_code(error) in DAMAGE:
                raise self.damaged(error) from error
            message = f"Cannot back up the database to {self.folder}: {error}."
            raise UnwritableError(message) from error
        finally:
            for leftover in (draft, draft.with_name(f"{draft.name}-journal")):
                with suppress(OSError):
                    leftover.unlink()

    def discard_journals(self, journals: Iterable[Path], backup: Path) -> None:
        """Deletes each journal whose events are all in the backup."""
        for path in journals:
            with suppress(OSError, sqlite3.Error), closing(open_read_only(backup)) as copy:
                query = "SELECT 1 FROM events WHERE id = ?"
                events = (event for event, _ in journal.entries(path))
                if all(copy.execute(query, [event.id]).fetchone() for event in events):
                    path.unlink()

    def damaged(self, sign: object) -> QuizzerError:
        return QuizzerError(
            f"{self._database} is damaged ({sign}), and is left as it is.\n{self.remedy()}"
        )

    def missing(self) -> QuizzerError:
        return QuizzerError(
            f"{self._database} is missing, although it has backups.\n{self.remedy()}\n"
            f"To start afresh instead, move {self.folder} elsewhere."
        )

    def remedy(self) -> str:
        dated = self.newest_first()
        for path in [*dated, *self.set_aside()]:
            if _is_of_known_format(path):
                name = "latest" if path in dated[:1] else path.name
                return f"`quizzer restore {name}` goes back to {path}."
        if self.journal.files() and not dated:
            return f"`quizzer restore latest` recovers your answers from {self.folder}."
        return (
            f"`quizzer restore` has no backup to go back to: move {self._database.name} elsewhere, "
            "then import a .jsonl or start afresh."
        )

    def _by_date(self) -> list[Path]:
        return sorted(self.folder.glob("quizzer-????-??-??-??????.db"))

    def _thin_out(self, made: Path, now: datetime) -> None:
        """Keeps the last backup of each recent day and month of use."""
        kept, dated = {made}, self._by_date()
        for period, most in (("quizzer-YYYY-MM-DD", KEPT_DAYS), ("quizzer-YYYY-MM", KEPT_MONTHS)):
            last = {path.name[: len(period)]: path for path in dated}
            kept.update(list(last.values())[-most:])
        for path in set(dated) - kept:
            with suppress(OSError, sqlite3.Error):  # a backup that cannot be read is kept
                if not count_only_in(path, made):
                    path.unlink()
        # A more recent draft may be another quizzer's, still at work.
        stale = (now - _FRESH_FOR).strftime(_NAME)
        for path in self.folder.glob(".quizzer-*.tmp*"):
            if path.name[1:] < stale:
                with suppress(OSError):
                    path.unlink()


def count_only_in(database: Path, other: Path, kind: str | None = None) -> int:
    """Counts the events, of any kind or of one, that `database` has and `other` lacks."""
    query = "SELECT count(*) FROM main.events WHERE id NOT IN (SELECT id FROM other.events)"
    with closing(open_read_only(database)) as connection:
        connection.execute("ATTACH ? AS other", [uri(other, "mode=ro")])
        if kind:
            return int(connection.execute(f"{query} AND kind = ?", [kind]).fetchone()[0])
        return int(connection.execute(query).fetchone()[0])


def _is_of_known_format(backup: Path) -> bool:
    with suppress(OSError), backup.open("rb") as file:
        version = int.from_bytes(file.read(_VERSION_IN_HEADER.stop)[_VERSION_IN_HEADER])
        return 0 < version <= schema.VERSION
    return False
