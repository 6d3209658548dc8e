"""Puts a backup in the database's place. What was there is set aside, never deleted."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from quizzer.errors import QuizzerError
from quizzer.files import write_whole
from quizzer.scheduling.events import Event, EventKind
from quizzer.store import Store, journal, schema
from quizzer.store.backups import Backups, count_only_in
from quizzer.store.rows import event_from
from quizzer.store.sqlite import connect, open_read_only

_HEADER_BYTES = 100
_PAGE_COUNT_IN_HEADER = slice(28, 32)


@dataclass(frozen=True)
class Restored:
    set_aside: Path | None
    salvaged: int = 0  # events since the backup, from the journal or the damaged database
    left_behind: int = 0  # answers that are now only in `set_aside`
    # Other backups, with how many of their answers the restored database lacks.
    elsewhere: dict[Path, int] = field(default_factory=dict)


def restore(database: Path, backup: Path | None, now: datetime) -> Restored:
    """With no backup, a lost database is made again from the journal alone."""
    backups = Backups(database)
    aside = backups.place_to_set_aside(now)
    try:
        backups.folder.mkdir(parents=True, exist_ok=True)
        # The new database is complete, and in the present format, before it takes the old's place.
        with _scratch_copy(backup, database.parent) as fresh:
            if is_sound(database):
                return _go_back(database, fresh, aside)
            return _replace_unusable(database, fresh, aside)
    except (OSError, sqlite3.Error) as error:
        raise QuizzerError(f"Cannot restore {database}: {error}.") from error


@contextmanager
def opened_copy(database: Path) -> Iterator[Store]:
    """Opens another home's database, or a backup, without changing it."""
    with _scratch_copy(database, None) as copy, closing(Store(copy)) as store:
        yield store


def is_sound(path: Path) -> bool:
    try:
        with closing(open_read_only(path)) as db:
            db.execute("SELECT card_id FROM events LIMIT 1")
            is_known = 0 < db.execute("PRAGMA user_version").fetchone()[0] <= schema.VERSION
            return is_known and db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except (sqlite3.Error, UnicodeError):
        return False


@contextmanager
def _scratch_copy(database: Path | None, folder: Path | None) -> Iterator[Path]:
    with TemporaryDirectory(prefix=".restoring-", dir=folder) as scratch:
        copy = Path(scratch, "fresh.db")
        if database:
            _copy_with_wal(database, copy)
            if _is_newer(copy):
                raise QuizzerError(f"{database} is from a newer quizzer. Upgrade this one.")
            if not is_sound(copy):
                raise QuizzerError(
                    f"{database} is not a sound database of this quizzer's. Choose another."
                )
        Store(copy).close()
        yield copy


def _go_back(database: Path, fresh: Path, aside: Path) -> Restored:
    backups = Backups(database)
    journals = backups.journal.rotate()
    backups.copy_to(aside)
    backups.discard_journals(journals, aside)
    # Copy through SQLite, so that another running quizzer does not write to a replaced file.
    with closing(connect(fresh)) as source, closing(connect(database)) as own:
        source.backup(own)
    return Restored(aside, left_behind=count_only_in(aside, fresh, EventKind.ANSWER))


def _replace_unusable(database: Path, fresh: Path, aside: Path) -> Restored:
    backups, wreck = Backups(database), fresh.with_name("wreck.db")
    others = [*backups.newest_first(), *backups.set_aside()]
    set_aside = aside if database.exists() else None
    _copy_with_wal(database, aside)
    recent = [entry for path in backups.journal.files() for entry in journal.entries(path)]
    events = [event for event, _ in recent]
    if set_aside and not _is_newer(database):
        _copy_with_wal(database, wreck)
        _lend_header(fresh, wreck)
        events += _readable_events(wreck)
    with closing(Store(fresh)) as store:
        store.wordings.merge(wording for _, wording in recent if wording)
        salvaged = store.log.merge(events)
    elsewhere = _answers_only_in(others, fresh)
    for suffix in ("-wal", "-shm"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    fresh.replace(database)
    return Restored(set_aside, salvaged, elsewhere=elsewhere)


def _answers_only_in(backups: list[Path], database: Path) -> dict[Path, int]:
    found = {}
    for backup in backups:
        with suppress(sqlite3.Error, UnicodeError):  # one that was set aside may be damaged
            if count := count_only_in(backup, database, EventKind.ANSWER):
                found[backup] = count
    return found


def _copy_with_wal(database: Path, copy: Path) -> None:
    for suffix in ("", "-wal"):
        with suppress(FileNotFoundError), Path(f"{database}{suffix}").open("rb") as file:
            write_whole(Path(f"{copy}{suffix}"), file)


def _is_newer(path: Path) -> bool:
    with suppress(sqlite3.Error, UnicodeError), closing(open_read_only(path)) as db:
        return bool(db.execute("PRAGMA user_version").fetchone()[0] > schema.VERSION)
    return False


def _lend_header(sound: Path, wreck: Path) -> None:
    """Gives the wreck a sound header with no page count, so that SQLite reads what pages remain."""
    with sound.open("rb") as lender, wreck.open("rb+") as file:
        header = bytearray(lender.read(_HEADER_BYTES))
        header[_PAGE_COUNT_IN_HEADER] = bytes(4)
        file.write(header)


def _readable_events(path: Path) -> Iterator[Event]:
    """Reads from each end of the log, as far as the damage."""
    columns = ", ".join(schema.events.c.keys())
    for order in ("DESC", "ASC"):
        with suppress(sqlite3.Error, ValueError, TypeError), closing(open_read_only(path)) as db:
            db.execute("PRAGMA writable_schema = ON")  # overlooks tables that are lost
            rows = db.execute(f"SELECT {columns} FROM events ORDER BY rowid {order}")
            yield from map(event_from, rows)
