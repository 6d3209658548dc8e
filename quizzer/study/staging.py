"""Changes files and the log together: all of it happens, or none.

New files wait in a hidden folder. The transaction that adds the events also records where the
files belong, so if quizzer dies before they are in place, its next start moves them.
"""

import shutil
import time
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from quizzer.errors import QuizzerError
from quizzer.files import write_whole
from quizzer.scheduling.events import Event
from quizzer.settings import Home
from quizzer.store import Store, Wording

_ABANDONED_SECONDS = 24 * 3600


class Staging:
    def __init__(self, home: Home, store: Store) -> None:
        self._home = home
        self._store = store
        self._folder = home.staging / uuid.uuid4().hex
        self._moves: dict[str, str] = {}
        self._slots = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        _settle(self._folder, self._store, abandoned=True)
        if isinstance(error, OSError):
            raise QuizzerError(
                f"Cannot write in {self._home.folder}: {error.strerror}. Nothing was changed."
            ) from error

    def slot(self) -> Path:
        """A place for a file's bytes, which `move` then gives a destination."""
        self._folder.mkdir(parents=True, exist_ok=True)
        self._slots += 1
        return self._folder / str(self._slots)

    def move(self, slot: Path, destination: Path) -> None:
        self._moves[slot.name] = str(destination)

    def write(self, destination: Path, content: bytes) -> None:
        write_whole(slot := self.slot(), content)
        self.move(slot, destination)

    def commit(self, events: Iterable[Event], wordings: Iterable[Wording] = ()) -> int:
        """Returns how many of the events were new."""
        for folder in {Path(destination).parent for destination in self._moves.values()}:
            folder.mkdir(parents=True, exist_ok=True)  # better to fail now than once committed
        with self._store.database.writing():
            self._store.wordings.merge(wordings)
            added = self._store.log.merge(events)
            if self._moves:
                self._store.drafts.save(self._folder.name, self._moves)
        return added


def finish_interrupted(home: Home, store: Store) -> None:
    for folder in home.staging.glob("*"):
        with suppress(FileNotFoundError):  # another quizzer has just finished it
            _settle(folder, store, time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS)


def _settle(folder: Path, store: Store, abandoned: bool) -> None:
    moves = store.drafts.get(folder.name)
    for slot, destination in (moves or {}).items():
        with suppress(FileNotFoundError):  # moved already
            _move(folder / slot, Path(destination).resolve())
    if moves:
        store.drafts.discard(folder.name)
    if moves or abandoned:
        shutil.rmtree(folder, ignore_errors=True)
        with suppress(OSError):
            folder.parent.rmdir()


def _move(slot: Path, destination: Path) -> None:
    try:
        slot.replace(destination)
    except OSError:  # such as to another disk
        write_whole(destination, slot.read_bytes())
        slot.unlink()
