"""One connection to the file, with a thread of its own, and what a query sees of it."""

import math
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.db.errors import naming_faults

T = TypeVar("T")


class Reader:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def all(self, sql: str, *parameters: object) -> list[sqlite3.Row]:
        return self._connection.execute(sql, parameters).fetchall()

    def one(self, sql: str, *parameters: object) -> sqlite3.Row | None:
        return next(iter(self.all(sql, *parameters)), None)

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        return next(iter(self.column(sql, *parameters)), None)

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.all(sql, *parameters)]

    @contextmanager
    def begun(self, begin: str) -> Iterator[None]:
        self._connection.execute(begin)
        try:
            yield
            self._connection.commit()
        finally:
            self._connection.rollback()


class Transaction(Reader):
    def run(self, sql: str, *parameters: object) -> int:
        """Gives the number of rows that it changed."""
        return self._connection.execute(sql, parameters).rowcount

    def insert(self, table: str, /, **values: object) -> int:
        """Gives the new row's id, where the table numbers its rows."""
        sql = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
        return self._connection.execute(sql, tuple(values.values())).lastrowid or 0

    @contextmanager
    def savepoint(self, *, keep: bool = True) -> Iterator[None]:
        """What is done inside is undone if it raises. With `keep=False` it is undone anyway, as a trial."""
        self.run("SAVEPOINT part")
        try:
            yield
        except BaseException:
            keep = False
            raise
        finally:
            # A fault of the disk's may have rolled everything back already.
            if self._connection.in_transaction:
                if not keep:
                    self.run("ROLLBACK TO part")
                self.run("RELEASE part")


class Connection(aiosqlite.Connection):
    """Takes a whole function to aiosqlite's thread.

    A trip for each statement would cost a turn of the event loop each, with the write lock held meanwhile.
    """

    def __init__(self, path: Path) -> None:
        def connect() -> sqlite3.Connection:
            connection = sqlite3.connect(path, isolation_level=None)
            connection.row_factory = sqlite3.Row
            return connection

        super().__init__(connect, iter_chunk_size=64)
        self.busy_since = math.inf
        self._path = path

    async def call(self, work: Callable[[Transaction], T]) -> T:
        """Once asked for, `work` runs to its end even if the caller is cancelled."""

        def on_the_thread() -> T:
            self.busy_since = time.perf_counter()
            try:
                with naming_faults(self._path):
                    return work(Transaction(self._conn))
            finally:
                self.busy_since = math.inf

        # Busy from now, or a read asked for before the thread wakes would queue behind this one.
        self.busy_since = min(self.busy_since, time.perf_counter())
        result: T = await self._execute(on_the_thread)  # type: ignore[no-untyped-call]
        return result
