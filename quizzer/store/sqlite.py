"""Plain connections to SQLite, and what its errors mean."""

import sqlite3
from pathlib import Path

from quizzer.errors import QuizzerError

BUSY_SECONDS = 15
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class UnwritableError(QuizzerError):
    """The disk is full, or the database or its folder is read-only."""


def connect(location: Path | str) -> sqlite3.Connection:
    """Opens a path, or a URI given as a string."""
    # The driver's own transactions start too late to take the write lock, so they are turned off.
    return sqlite3.connect(
        location,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        uri=isinstance(location, str),
    )


def make_durable(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    # On macOS a plain fsync leaves the data in the drive's cache.
    connection.execute("PRAGMA fullfsync = ON")


def open_read_only(path: Path, how: str = "mode=ro") -> sqlite3.Connection:
    return connect(uri(path, how))


def uri(path: Path, how: str) -> str:
    return f"{path.absolute().as_uri()}?{how}"


def result_code(error: BaseException | None) -> int:
    """Returns SQLite's primary code, without the detail in the upper bits."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
