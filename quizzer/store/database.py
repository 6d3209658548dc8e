"""Opening the database, its transactions, and what the learner is told when SQLite fails."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event, exc

from quizzer.errors import QuizzerError
from quizzer.store import schema
from quizzer.store.backups import Backups

BUSY_SECONDS = 15


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._thread = threading.local()
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            # The driver's own transactions start too late to take the write lock: see `writing`.
            connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
        )
        event.listen(self._engine, "connect", _sync_every_commit)
        try:
            self._prepare()
        except QuizzerError:
            self.close()
            raise

    def reading(self) -> AbstractContextManager[Connection]:
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self, keep: bool = True) -> Iterator[Connection]:
        """Locks before the first read, so that nothing read can be stale when it is written.

        Inside another `writing` it joins that one, and they are kept or lost together.
        """
        if connection := getattr(self._thread, "writer", None):
            yield connection
            return
        with self._transaction("BEGIN IMMEDIATE") as connection:
            self._thread.writer = connection
            try:
                yield connection
                if not keep:
                    connection.exec_driver_sql("ROLLBACK")
            finally:
                self._thread.writer = None

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, begin: str | None) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                if begin:
                    connection.exec_driver_sql(begin)
                yield connection
        except exc.DBAPIError as error:
            if not (message := self._explain(error.orig)):
                raise
            raise QuizzerError(message) from error

    def _prepare(self) -> None:
        with self.reading() as connection:
            is_set_up = self._is_set_up(connection)
            journal = connection.exec_driver_sql("PRAGMA journal_mode").scalar_one()
        if journal != "wal":  # a new database, or a backup that was copied into place
            self._use_write_ahead_log()
        if is_set_up:
            return
        with self.writing() as connection:
            if not self._is_set_up(connection):  # another process may have got there first
                schema.metadata.create_all(connection)
                connection.exec_driver_sql(f"PRAGMA user_version = {schema.VERSION}")

    def _is_set_up(self, connection: Connection) -> bool:
        version = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
        if version > schema.VERSION:
            raise QuizzerError(
                f"{self.path} was written by a newer quizzer (format {version}; this one reads "
                f"{schema.VERSION}), and is untouched.\nUpgrade quizzer to open it. "
                f"Otherwise, {Backups(self.path).remedy()}"
            )
        if not version and connection.exec_driver_sql("SELECT 1 FROM sqlite_master").first():
            raise QuizzerError(f"{self.path} belongs to another program. Move it elsewhere.")
        return bool(version)

    def _use_write_ahead_log(self) -> None:
        # Of two processes that switch at once, SQLite fails one without waiting.
        deadline = time.monotonic() + BUSY_SECONDS
        with self._transaction(None) as connection:
            while True:
                try:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                    return
                except exc.OperationalError as error:
                    if _code(error.orig) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(0.01)

    def _explain(self, error: BaseException | None) -> str | None:
        match _code(error):
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return f"Another program has locked {self.path}. Close it and try again."
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return f"Cannot write {self.path}: {error}. Free some disk space and try again."
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                return f"Cannot write {self.path}. Check its folder's permissions and try again."
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                remedy = Backups(self.path).remedy()
                return f"{self.path} is damaged ({error}), and is untouched.\n{remedy}"
        return None


def _code(error: BaseException | None) -> int:
    """The primary result code, without the detail in the upper bits."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _sync_every_commit(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
