"""Puts a backup in the database's place. What was there is set aside, never deleted."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from secrets import token_hex

from quizzer.errors import QuizzerError
from quizzer.files import write_whole
from quizzer.scheduling.events import Event
from quizzer.store import Store, schema
from quizzer.store.backups import Backups
from quizzer.store.database import BUSY_SECONDS
from quizzer.store.log import event_from

_BESIDE = ("", "-wal", "-shm")


@dataclass(frozen=True)
class Restored:
    set_aside: Path | None
    salvaged: int = 0  # events that only the damaged database had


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
            return Restored(aside)
        backups.folder.mkdir(parents=True, exist_ok=True)
        write_whole(fresh := database.with_name(".restored.db"), backup.read_bytes())
        for suffix in _BESIDE:
            with suppress(FileNotFoundError):
                shutil.move(f"{database}{suffix}", f"{aside}{suffix}")
        fresh.replace(database)
    except (OSError, sqlite3.Error) as error:
        raise QuizzerError(f"Cannot restore {database}: {error}.") from error
    if not aside.exists():
        return Restored(None)
    with closing(Store(database)) as store:
        return Restored(aside, store.log.merge(_readable_events(aside)))


def _opened(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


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
            if db.execute("PRAGMA user_version").fetchone()[0] <= schema.VERSION:
                rows = db.execute(f"SELECT {columns} FROM events ORDER BY rowid {order}")
                yield from map(event_from, rows)
