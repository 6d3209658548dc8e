"""Opening the database, its transactions, and what the learner is told when SQLite fails."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, Engine, NullPool, QueuePool, create_engine, exc

from quizzer.errors import QuizzerError
from quizzer.store import schema
from quizzer.store.backups import DAMAGE, Backups, result_code

BUSY_SECONDS = 15
# Every page of a database up to this size is checked on opening, at 2 to 3 ms a megabyte.
_MOST_BYTES_CHECKED = 10_000_000
_SMALLEST_PAGE = 512
# In KiB. With a small cache a large import rewrites its pages; with a large one a scan is slower.
_BULK_CACHE, _USUAL_CACHE = 64_000, 2_000


class UnwritableError(QuizzerError):
    """The disk is full, or the database or its folder is read-only."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._backups = Backups(path)
        self._thread = threading.local()
        self._is_refused = False
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool)
        try:
            self._prepare()
        except QuizzerError:
            self._is_refused = True
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with ExitStack() as stack:
            try:
                connection = stack.enter_context(self._transaction("BEGIN"))
            except UnwritableError:
                if self._has_log() or not _size(self.path):
                    raise
                connection = stack.enter_context(self._transaction("BEGIN", self._file_alone()))
            yield connection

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

    @contextmanager
    def writing_in_bulk(self) -> Iterator[Connection]:
        with self.writing() as connection:
            connection.exec_driver_sql(f"PRAGMA cache_size = -{_BULK_CACHE}")
            yield connection
            connection.exec_driver_sql(f"PRAGMA cache_size = -{_USUAL_CACHE}")

    def close(self) -> None:
        with self._sparing_refused_file():
            self._engine.dispose()

    @contextmanager
    def _sparing_refused_file(self) -> Iterator[None]:
        """The last connection to close moves the log into the file, unless it is read-only."""
        with ExitStack() as stack:
            if self._is_refused and self._has_log():
                with suppress(sqlite3.Error):
                    last = stack.enter_context(closing(open_read_only(self.path)))
                    last.execute("PRAGMA user_version")
            yield

    def _connect(self) -> sqlite3.Connection:
        if _size(self.path) and not os.access(self.path, os.W_OK) and not self._has_log():
            raise self._read_only()  # SQLite would leave a log that is read-only too
        # The driver's own transactions start too late to take the write lock: see `writing`.
        connection = sqlite3.connect(
            self.path, BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            connection.execute("PRAGMA synchronous = FULL")
        except (sqlite3.Error, UnicodeError) as error:
            refusal = self._explain(error) or self._damaged("its list of tables is unreadable")
            with self._sparing_refused_file():
                connection.close()
            raise refusal from error
        return connection

    def _file_alone(self) -> Engine:
        """Even to read, SQLite makes files beside a database, unless told that it cannot change."""
        return create_engine(
            "sqlite://",
            creator=lambda: open_read_only(self.path, "immutable=1"),
            poolclass=NullPool,
        )

    def _has_log(self) -> bool:
        """Whether there are commits beside the file, from a quizzer that runs or was killed."""
        return bool(_size(Path(f"{self.path}-wal")))

    @contextmanager
    def _transaction(self, begin: str | None, engine: Engine | None = None) -> Iterator[Connection]:
        try:
            with (engine or self._engine).begin() as connection:
                if begin:
                    connection.exec_driver_sql(begin)
                yield connection
        except exc.DBAPIError as error:
            if result_code(error.orig) == sqlite3.SQLITE_READONLY:
                self._engine.dispose()  # such a connection stays so, and a retry needs a new one
            if not (explained := self._explain(error.orig)):
                raise
            raise explained from error

    def _prepare(self) -> None:
        size = _size(self.path)
        # SQLite would take it for a new database, whose backups would then push out the real ones.
        if size is not None and size < _SMALLEST_PAGE and self._backups.newest_first():
            raise self._damaged("it has lost its contents")
        with self.reading() as connection:
            is_set_up = self._is_set_up(connection)
            if (size or 0) <= _MOST_BYTES_CHECKED:
                self._check_pages(connection)
            journal = connection.exec_driver_sql("PRAGMA journal_mode").scalar_one()
        if journal != "wal":  # a new database, or a backup that was copied into place
            with suppress(UnwritableError):  # which the first write will report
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
                f"Otherwise, {self._backups.remedy()}"
            )
        if version > 0 or not connection.exec_driver_sql("SELECT 1 FROM sqlite_master").first():
            return bool(version > 0)
        if self._backups.newest_first():
            raise self._damaged("its header is not quizzer's")
        raise QuizzerError(f"{self.path} belongs to another program. Move it elsewhere.")

    def _check_pages(self, connection: Connection) -> None:
        if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise self._damaged("a page fails SQLite's check")

    def _use_write_ahead_log(self) -> None:
        # Of two processes that switch at once, SQLite fails one without waiting.
        deadline = time.monotonic() + BUSY_SECONDS
        with self._transaction(None) as connection:
            while True:
                try:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                    return
                except exc.OperationalError as error:
                    is_busy = result_code(error.orig) == sqlite3.SQLITE_BUSY
                    if not is_busy or time.monotonic() > deadline:
                        raise
                    time.sleep(0.01)

    def _explain(self, error: BaseException | None) -> QuizzerError | None:
        match result_code(error):
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return QuizzerError(
                    f"Another program has locked {self.path}. Close it and try again."
                )
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return UnwritableError(
                    f"Cannot write {self.path}: {error}. Free some disk space and try again."
                )
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                return self._read_only()
            case code if code in DAMAGE:
                return self._damaged(error)
        return None

    def _read_only(self) -> UnwritableError:
        return UnwritableError(
            f"Cannot write {self.path}. Check its permissions and its folder's, and try again."
        )

    def _damaged(self, sign: object) -> QuizzerError:
        self._is_refused = True
        return self._backups.damaged(sign)


def open_read_only(path: Path, how: str = "mode=ro") -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True, isolation_level=None)


def _size(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except OSError:
        return None
