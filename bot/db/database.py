"""The SQLite file: one owner, one writer, and whole transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from typing import Any, TypeVar, cast

import aiosqlite
from filelock import FileLock, Timeout

from bot.db.direct import Change, Direct
from bot.db.errors import Fault, StorageError, naming_faults
from bot.db.migrate import migrate

T = TypeVar("T")

_READING = ("query_only=ON",)
_WRITING = ("foreign_keys=ON", "synchronous=FULL", "secure_delete=ON", "temp_store=MEMORY")
_CHANGES_IN_A_COMMIT = 50


class Reader:
    def __init__(self, connection: aiosqlite.Connection | Direct, path: Path) -> None:
        self._connection = connection
        self._path = path

    async def all(self, sql: str, parameters: Sequence[object] = ()) -> list[sqlite3.Row]:
        with naming_faults(self._path):
            return list(await self._connection.execute_fetchall(sql, parameters))

    async def one(self, sql: str, parameters: Sequence[object] = ()) -> sqlite3.Row | None:
        rows = await self.all(sql, parameters)
        return rows[0] if rows else None

    async def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        """The first column of the first row, or None."""
        row = await self.one(sql, parameters)
        return row[0] if row else None


class Transaction(Reader):
    async def run(self, sql: str, parameters: Sequence[object] = ()) -> None:
        await self.all(sql, parameters)

    @asynccontextmanager
    async def whole(self) -> AsyncIterator[None]:
        await self.run("BEGIN IMMEDIATE")
        try:
            yield
            await self.run("COMMIT")
        finally:
            if self._connection.in_transaction:
                await self.run("ROLLBACK")


class Database:
    """Read through `reader`, which sees only what is committed, and change things through `write`."""

    reader: Reader
    by_key: Reader
    """As `reader`, but quicker, and only for a few rows found by key: the whole bot waits for it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._resources = AsyncExitStack()
        self._write_lock = asyncio.Lock()
        self._writes: set[asyncio.Task[Any]] = set()
        self._gathering: tuple[list[Change], asyncio.Task[None]] | None = None

    async def open(self) -> None:
        """Take the file for this process, and create or migrate it. Raises `StorageError`."""
        async with AsyncExitStack() as resources:
            with naming_faults(self.path):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                lock = FileLock(f"{self.path}.lock", blocking=False, is_singleton=True, thread_local=False)
                try:
                    resources.enter_context(lock)
                except Timeout:
                    raise StorageError(Fault.IN_USE, self.path) from None
                await asyncio.to_thread(migrate, self.path)
                self._writer = await self._connect(resources, _WRITING)
                self._direct = await self._connect_directly(resources, _WRITING)
                self.reader = Reader(await self._connect(resources, _READING), self.path)
                self.by_key = Reader(await self._connect_directly(resources, _READING), self.path)
                await self._check()
            self._resources = resources.pop_all()

    async def close(self) -> None:
        await asyncio.gather(*self._writes, return_exceptions=True)
        await self._resources.aclose()

    async def __aenter__(self) -> "Database":
        await self.open()
        return self

    async def __aexit__(self, *exc_info: object) -> None:
        await self.close()

    async def write(self, work: Callable[[Transaction], Awaitable[T]]) -> T:
        """Run `work` as one transaction, which any exception rolls back."""

        async def whole(tx: Transaction) -> T:
            async with tx.whole():
                return await work(tx)

        return await self.alone(whole)

    async def alone(self, work: Callable[[Transaction], Awaitable[T]]) -> T:
        """Give `work` the writing connection with no transaction begun, as some pragmas need.

        It has a task of its own, because a cancelled BEGIN stays open and a cancelled COMMIT still commits.
        """
        return await asyncio.shield(self._start(work))

    async def write_by_key(self, work: Callable[[Transaction], Awaitable[T]]) -> T:
        """As `write`, for work that is as small as `by_key` asks. It may share its commit with others."""
        if self._gathering is None or len(self._gathering[0]) >= _CHANGES_IN_A_COMMIT:
            batch: list[Change] = []
            self._gathering = batch, self._start(lambda _tx: self._commit(batch))
        changes, commit = self._gathering
        changes.append(change := Change(lambda: work(Transaction(self._direct, self.path))))
        await asyncio.shield(commit)
        if change.error:
            raise change.error
        return cast(T, change.result)

    async def _commit(self, changes: list[Change]) -> None:
        if self._gathering and self._gathering[0] is changes:
            self._gathering = None
        await self._direct.commit_together(changes)

    def _start(self, work: Callable[[Transaction], Awaitable[T]]) -> asyncio.Task[T]:
        task = asyncio.create_task(self._in_turn(work))
        self._writes.add(task)
        task.add_done_callback(self._writes.discard)
        return task

    async def _in_turn(self, work: Callable[[Transaction], Awaitable[T]]) -> T:
        async with self._write_lock:
            with naming_faults(self.path):
                return await work(Transaction(self._writer, self.path))

    async def _check(self) -> None:
        """Find damage or a read-only file now, when the host is watching, and not at some player's click."""
        if (verdict := await self.reader.value("PRAGMA quick_check(1)")) != "ok":
            raise StorageError(Fault.DAMAGED, self.path, verdict)
        version = await self.reader.value("PRAGMA user_version")
        await self._writer.execute_fetchall(f"PRAGMA user_version={version}")

    async def _connect(self, resources: AsyncExitStack, pragmas: Sequence[str]) -> aiosqlite.Connection:
        connection = await resources.enter_async_context(aiosqlite.connect(self.path, isolation_level=None))
        connection.row_factory = sqlite3.Row
        await _configure(connection, pragmas)
        return connection

    async def _connect_directly(self, resources: AsyncExitStack, pragmas: Sequence[str]) -> Direct:
        connection = resources.enter_context(closing(Direct(self.path)))
        await _configure(connection, pragmas)
        return connection


async def _configure(connection: aiosqlite.Connection | Direct, pragmas: Sequence[str]) -> None:
    for pragma in pragmas:
        await connection.execute_fetchall(f"PRAGMA {pragma}")
