"""SQL on the event loop itself, for the few rows that a click finds by key.

Such a statement takes microseconds, and a trip to aiosqlite's thread and back takes a turn of the loop. Only
the commit waits for the disk, so only it goes to a thread, once for all who are waiting.
"""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.db.errors import StorageError

_BUSY_MILLISECONDS = 5000


class Direct:
    """A connection that is called as aiosqlite's is."""

    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._connection.row_factory = sqlite3.Row

    @property
    def in_transaction(self) -> bool:
        return self._connection.in_transaction

    def close(self) -> None:
        self._connection.close()

    async def execute_fetchall(self, sql: str, parameters: Sequence[object] = ()) -> list[sqlite3.Row]:
        return self._connection.execute(sql, parameters).fetchall()

    async def commit_together(self, changes: "list[Change]") -> None:
        """One that raises is undone alone. A fault of the disk's undoes them all, and is raised."""
        execute = self._connection.execute
        await self._begin()
        try:
            for change in changes:
                execute("SAVEPOINT change")
                try:
                    change.result = await change.work()
                except StorageError:
                    raise
                except Exception as error:
                    change.error = error
                    execute("ROLLBACK TO change")
                execute("RELEASE change")
            await asyncio.to_thread(execute, "COMMIT")
        finally:
            self._connection.rollback()

    async def _begin(self) -> None:
        """At once, unless another program is writing."""
        execute = self._connection.execute
        execute("PRAGMA busy_timeout=0")
        try:
            with suppress(sqlite3.OperationalError):
                execute("BEGIN IMMEDIATE")
        finally:
            execute(f"PRAGMA busy_timeout={_BUSY_MILLISECONDS}")
        if not self.in_transaction:
            await asyncio.to_thread(execute, "BEGIN IMMEDIATE")


@dataclass
class Change:
    work: Callable[[], Awaitable[Any]]
    result: Any = None
    error: Exception | None = None
