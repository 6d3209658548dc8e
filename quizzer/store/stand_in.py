"""A copy of the database in memory, which is read while the disk refuses to be written."""

import sqlite3
from collections.abc import Callable
from secrets import token_hex

from sqlalchemy import Connection, QueuePool, create_engine

from quizzer.store.sqlite import connect


class StandIn:
    def __init__(self, original: Connection) -> None:
        self._address = f"file:{token_hex(8)}?mode=memory&cache=shared"
        self._keeper = connect(self._address)  # the copy lasts as long as one connection to it
        source = original.connection.driver_connection
        assert source
        source.backup(self._keeper)
        self.engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool)
        # What has been done to the copy, and is still to be done to the original.
        self.postponed: list[Callable[[Connection], None]] = []

    def close(self) -> None:
        self.engine.dispose()
        self._keeper.close()

    def _connect(self) -> sqlite3.Connection:
        connection = connect(self._address)
        connection.execute("PRAGMA read_uncommitted = ON")  # or an open query would block a write
        return connection
