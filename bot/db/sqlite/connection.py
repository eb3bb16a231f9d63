"""Connections to the file, and one with a thread of its own."""

import math
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from sqlalchemy import Connection, Engine, Executable, NullPool, create_engine

from bot.db.queries import Transaction
from bot.db.shards import EVERY_SHARD, Shards
from bot.db.sqlite.faults import naming_faults

T = TypeVar("T")

_COMPILED_STATEMENTS = 1000
_next_driver = ContextVar[sqlite3.Connection]("next_driver")
"""The connection that an engine is given when this thread next asks it for one."""


class _SqliteTransaction(Transaction):
    """Takes prepared statements straight to the driver."""

    def __init__(
        self, connection: Connection, driver: sqlite3.Connection, path: Path, shards: Shards
    ) -> None:
        super().__init__(connection, partial(naming_faults, path), shards)
        self._driver = driver
        self._compiled: dict[tuple[object, ...], tuple[str, Sequence[str]]] = {}

    def run(self, statement: Executable, /, **parameters: object) -> int:
        if "prepared" not in statement.get_execution_options():
            return super().run(statement, **parameters)
        sql, names = self._compiled.get((statement, *parameters)) or self._compile(statement, *parameters)
        try:
            return self._driver.execute(sql, [parameters[name] for name in names]).rowcount
        except sqlite3.Error:
            with self._naming_faults():
                raise

    def _compile(self, statement: Any, *given: str) -> tuple[str, Sequence[str]]:
        compiled = statement.compile(self.connection, column_keys=given)
        return self._compiled.setdefault((statement, *given), (compiled.string, compiled.positiontup))


@cache
def _engine(begin: str) -> Engine:
    """Return the engine of all connections that begin this way, which share its compiled statements."""
    engine = create_engine(
        "sqlite://",
        creator=_next_driver.get,
        poolclass=NullPool,
        hide_parameters=True,
        query_cache_size=_COMPILED_STATEMENTS,
    )
    # A listener on the engine would put every statement on SQLAlchemy's slower path.
    engine.dialect.do_begin = lambda driver: driver.execute(begin)  # type: ignore[method-assign, assignment]
    return engine


@contextmanager
def through(
    driver: sqlite3.Connection, path: Path, begin: str, shards: Shards = EVERY_SHARD
) -> Iterator[Transaction]:
    """SQLAlchemy over a connection that begins no transaction by itself. It is closed at the end."""
    _next_driver.set(driver)
    with _engine(begin).connect() as connection:
        yield _SqliteTransaction(connection, driver, path, shards)


def pragma(tx: Transaction, text: str) -> Any:
    """Outside any transaction, as most must be. Gives its first value, if it has one."""
    return next(iter(tx.connection.connection.execute(f"PRAGMA {text}").fetchall()), (None,))[0]


class ThreadedConnection(aiosqlite.Connection):
    """Takes a whole function to aiosqlite's thread.

    A trip for each statement would cost a turn of the event loop each, with the write lock held meanwhile.
    """

    def __init__(self, path: Path, begin: str, shards: Shards) -> None:
        def connect() -> sqlite3.Connection:
            driver = sqlite3.connect(path, isolation_level=None)
            self._transaction = self._open.enter_context(through(driver, path, begin, shards))
            return driver

        super().__init__(connect, iter_chunk_size=64)
        self.busy_since = math.inf
        self._path = path
        self._open = ExitStack()

    async def call(self, work: Callable[[Transaction], T]) -> T:
        def on_the_thread() -> T:
            self.busy_since = time.perf_counter()
            try:
                with naming_faults(self._path):
                    return work(self._transaction)
            finally:
                self.busy_since = math.inf

        # Busy from now, or a read asked for before the thread wakes would queue behind this one.
        self.busy_since = min(self.busy_since, time.perf_counter())
        result: T = await self._execute(on_the_thread)  # type: ignore[no-untyped-call]
        return result

    async def close(self) -> None:
        await self.call(lambda _tx: self._open.close())
        await super().close()
