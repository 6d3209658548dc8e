"""Dated copies of the database: making them, thinning them out and putting one back."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path

from quizzer.errors import QuizzerError

KEPT_DAYS = 7
KEPT_MONTHS = 3
_FRESH_FOR = timedelta(hours=1)
_NAME = "quizzer-%Y-%m-%d-%H%M%S.db"


class Backups:
    def __init__(self, database: Path) -> None:
        self._database = database
        self.folder = database.with_name("backups")

    def newest_first(self) -> list[Path]:
        return sorted(self.folder.glob("quizzer-????-??-??-??????.db"), reverse=True)

    def keep_fresh(self, now: datetime) -> None:
        recent = ((now - _FRESH_FOR).strftime(_NAME), now.strftime(_NAME))
        if not any(recent[0] <= path.name <= recent[1] for path in self.newest_first()):
            made = self.folder / now.strftime(_NAME)
            self.copy_to(made)
            self._thin_out(made)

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
            raise QuizzerError(f"Cannot back up the database to {self.folder}: {error}.") from error
        finally:
            with suppress(OSError):
                draft.unlink()

    def remedy(self) -> str:
        if latest := next(iter(self.newest_first()), None):
            return f"`quizzer restore latest` goes back to {latest}."
        return f"{self.folder} has no backup: move it away, and import a .jsonl or start afresh."

    def _thin_out(self, made: Path) -> None:
        """Keeps the last of each recent day and month of use."""
        kept = {made}
        for period, most in (("quizzer-YYYY-MM-DD", KEPT_DAYS), ("quizzer-YYYY-MM", KEPT_MONTHS)):
            last = {path.name[: len(period)]: path for path in reversed(self.newest_first())}
            kept.update(list(last.values())[-most:])
        killed = [path for path in self.folder.glob(".quizzer-*.tmp*") if path.name[1:] < made.name]
        for path in {*self.newest_first(), *killed} - kept:
            with suppress(OSError):
                path.unlink()
