"""Puts a backup in the database's place. What was there is set aside, never deleted."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory

from quizzer.errors import QuizzerError
from quizzer.files import write_whole
from quizzer.scheduling.events import Event, EventKind
from quizzer.store import Store, schema
from quizzer.store.backups import Backups
from quizzer.store.database import BUSY_SECONDS, open_read_only
from quizzer.store.rows import event_from

_HEADER_BYTES = 100
_PAGE_COUNT_IN_HEADER = slice(28, 32)


@dataclass(frozen=True)
class Restored:
    set_aside: Path | None
    salvaged: int = 0  # events that only the damaged database had
    left_behind: int = 0  # answers that only the sound database had, and so `set_aside` has


def restore(database: Path, backup: Path, now: datetime) -> Restored:
    if not _is_sound(backup):
        raise QuizzerError(f"{backup} is not a sound database of this quizzer's. Choose another.")
    backups = Backups(database)
    aside = backups.folder / f"replaced-{now:%Y-%m-%d-%H%M%S}-{token_hex(2)}.db"
    try:
        if _is_sound(database):
            backups.copy_to(aside)
            # Through SQLite, so that another quizzer with it open does not write to a lost file.
            with _opened(backup) as source, closing(sqlite3.connect(database, BUSY_SECONDS)) as own:
                source.backup(own)
            return Restored(aside, left_behind=_answers_only_in(aside, backup))
        backups.folder.mkdir(parents=True, exist_ok=True)
        return _replace_unusable(database, backup, aside)
    except (OSError, sqlite3.Error) as error:
        raise QuizzerError(f"Cannot restore {database}: {error}.") from error


def _answers_only_in(database: Path, other: Path) -> int:
    def answers(path: Path) -> set[tuple[str]]:
        with _opened(path) as db:
            return set(db.execute("SELECT id FROM events WHERE kind = ?", [EventKind.ANSWER]))

    return len(answers(database) - answers(other))


def _replace_unusable(database: Path, backup: Path, aside: Path) -> Restored:
    """The new database is complete before it takes the old one's place."""
    with TemporaryDirectory(prefix=".restoring-", dir=database.parent) as scratch:
        fresh, wreck = Path(scratch, "fresh.db"), Path(scratch, "wreck.db")
        write_whole(fresh, backup.read_bytes())
        set_aside, salvaged = aside if database.exists() else None, 0
        _copy_with_log(database, aside)
        if set_aside and not _is_newer(database):
            _copy_with_log(database, wreck)
            _lend_header(backup, wreck)
            with closing(Store(fresh)) as store:
                salvaged = store.log.merge(_readable_events(wreck))
        for suffix in ("-wal", "-shm"):
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        fresh.replace(database)
    return Restored(set_aside, salvaged)


def _copy_with_log(database: Path, copy: Path) -> None:
    for suffix in ("", "-wal"):
        with suppress(FileNotFoundError):
            write_whole(Path(f"{copy}{suffix}"), Path(f"{database}{suffix}").read_bytes())


def _is_newer(path: Path) -> bool:
    with suppress(sqlite3.Error), _opened(path) as db:
        return bool(db.execute("PRAGMA user_version").fetchone()[0] > schema.VERSION)
    return False


def _lend_header(backup: Path, wreck: Path) -> None:
    """With no count of pages, SQLite reads those that there are, even in a file cut short."""
    with backup.open("rb") as lender, wreck.open("rb+") as file:
        header = bytearray(lender.read(_HEADER_BYTES))
        header[_PAGE_COUNT_IN_HEADER] = bytes(4)
        file.write(header)


def _opened(path: Path) -> closing[sqlite3.Connection]:
    return closing(open_read_only(path))


def _is_sound(path: Path) -> bool:
    try:
        with _opened(path) as db:
            db.execute("SELECT card_id FROM events LIMIT 1")
            is_known = 0 < db.execute("PRAGMA user_version").fetchone()[0] <= schema.VERSION
            return is_known and db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except (sqlite3.Error, UnicodeError):
        return False


def _readable_events(path: Path) -> Iterator[Event]:
    """From each end of the log, as far as the damage."""
    columns = ", ".join(schema.events.c.keys())
    for order in ("DESC", "ASC"):
        with suppress(sqlite3.Error, ValueError, TypeError), _opened(path) as db:
            db.execute("PRAGMA writable_schema = ON")  # overlooks tables that are lost
            rows = db.execute(f"SELECT {columns} FROM events ORDER BY rowid {order}")
            yield from map(event_from, rows)
