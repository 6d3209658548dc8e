"""Dated copies of the database: making them, thinning them out and putting one back."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path

from quizzer.errors import QuizzerError
from quizzer.store import schema

KEPT_DAYS = 7
KEPT_MONTHS = 3
_FRESH_FOR = timedelta(hours=1)
_NAME = "quizzer-%Y-%m-%d-%H%M%S.db"
_VERSION_IN_HEADER = slice(60, 64)
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Backups:
    def __init__(self, database: Path) -> None:
        self._database = database
        self.folder = database.with_name("backups")
        self._last_made = self.folder / ".latest"  # its date misleads if the clock was set back

    def newest_first(self) -> list[Path]:
        last_made = ""
        with suppress(OSError, UnicodeError):
            last_made = self._last_made.read_text("ascii")
        return sorted(self._by_date(), key=lambda path: path.name == last_made)[::-1]

    def set_aside(self) -> list[Path]:
        """The databases that restoring has replaced, newest first."""
        return sorted(self.folder.glob("replaced-*.db"), reverse=True)

    def keep_fresh(self, now: datetime) -> None:
        stale, made = (now - _FRESH_FOR).strftime(_NAME), self.folder / now.strftime(_NAME)
        if not any(stale <= path.name <= made.name for path in self.newest_first()[:1]):
            self.copy_to(made)
            with suppress(OSError):
                self._last_made.write_text(made.name, "ascii")
            self._thin_out(made, stale)

    def copy_to(self, path: Path) -> None:
        """VACUUM reads every row, so damage stops it rather than pushing out a sound backup."""
        draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        try:
            self.folder.mkdir(exist_ok=True)
            with closing(sqlite3.connect(self._database)) as source:
                source.execute("VACUUM INTO ?", [str(draft)])
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(path)
        except (OSError, sqlite3.Error) as error:
            if result_code(error) in DAMAGE:
                raise self.damaged(error) from error
            raise QuizzerError(f"Cannot back up the database to {self.folder}: {error}.") from error
        finally:
            with suppress(OSError):
                draft.unlink()

    def damaged(self, sign: object) -> QuizzerError:
        return QuizzerError(
            f"{self._database} is damaged ({sign}), and is left as it is.\n{self.remedy()}"
        )

    def remedy(self) -> str:
        for place, path in enumerate(self.newest_first()):
            if _is_of_known_format(path):
                return f"`quizzer restore {path.name if place else 'latest'}` goes back to {path}."
        return (
            f"`quizzer restore` has no backup to go back to: move {self._database.name} elsewhere, "
            "then import a .jsonl or start afresh."
        )

    def _by_date(self) -> list[Path]:
        return sorted(self.folder.glob("quizzer-????-??-??-??????.db"))

    def _thin_out(self, made: Path, stale: str) -> None:
        """Keeps the last of each recent day and month of use."""
        kept, dated = {made}, self._by_date()
        for period, most in (("quizzer-YYYY-MM-DD", KEPT_DAYS), ("quizzer-YYYY-MM", KEPT_MONTHS)):
            last = {path.name[: len(period)]: path for path in dated}
            kept.update(list(last.values())[-most:])
        # A more recent draft may be another quizzer's, still at work.
        killed = [path for path in self.folder.glob(".quizzer-*.tmp*") if path.name[1:] < stale]
        for path in {*dated, *killed} - kept:
            with suppress(OSError):
                path.unlink()


def result_code(error: BaseException | None) -> int:
    """SQLite's primary code, without the detail in the upper bits."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_of_known_format(backup: Path) -> bool:
    with suppress(OSError), backup.open("rb") as file:
        version = int.from_bytes(file.read(_VERSION_IN_HEADER.stop)[_VERSION_IN_HEADER])
        return 0 < version <= schema.VERSION
    return False
