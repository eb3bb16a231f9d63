"""The SQLite file, which one process owns. There are two ways in: a read and a transaction."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from filelock import FileLock, Timeout

from bot.db import scrubbing
from bot.db.connection import Connection, Reader, Transaction
from bot.db.errors import Fault, StorageError, naming_faults
from bot.db.migrate import migrate

P = ParamSpec("P")
T = TypeVar("T")
Query: TypeAlias = Callable[Concatenate[Reader, P], T]
Change: TypeAlias = Callable[Concatenate[Transaction, P], T]

_READING = ("query_only=ON",)
_WRITING = ("foreign_keys=ON", "synchronous=FULL", "secure_delete=ON", "temp_store=MEMORY")
_READERS = 3
_CHANGES_IN_A_COMMIT = 50


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._resources = AsyncExitStack()
        self._waiting: deque[tuple[Callable[[Transaction], Any], Future[Any]]] = deque()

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
                self._writer = await self._connect(resources, _WRITING)
                await self._writer.call(self._prepare)
                self._readers = [await self._connect(resources, _READING) for _ in range(_READERS)]
            self._resources = resources.pop_all()

    async def close(self) -> None:
        """Transactions that have been asked for are finished first."""
        await asyncio.shield(self._resources.aclose())

    async def __aenter__(self) -> "Database":
        await self.open()
        return self

    async def __aexit__(self, *exc_info: object) -> None:
        await self.close()

    async def read(self, work: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `work` on one committed moment of the data. It does not wait for writes, or for a long read."""

        def at_one_moment(reader: Reader) -> T:
            with reader.begun("BEGIN"):
                return work(reader, *args, **kwargs)

        return await max(self._readers, key=lambda reader: reader.busy_since).call(at_one_moment)

    async def transaction(self, work: Change[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `work` whole or not at all, and return once it is on the disk.

        Those that are waiting share one commit. One that raises is undone alone.
        """
        outcome: Future[T] = Future()
        self._waiting.append((lambda tx: work(tx, *args, **kwargs), outcome))
        await self._writer.call(lambda tx: None if outcome.done() else self._commit_waiting(tx))
        return outcome.result(timeout=0)

    async def scrub(self) -> bool:
        """Overwrite what has been erased, if that is due. False if a reader was in the way."""
        while await self._writer.call(scrubbing.rewrite_next_table):
            pass  # Writes that are waiting go between one table and the next.
        return await self._writer.call(scrubbing.empty_wal)

    async def _connect(self, resources: AsyncExitStack, pragmas: tuple[str, ...]) -> Connection:
        await resources.enter_async_context(connection := Connection(self.path))
        await connection.call(lambda tx: [tx.run(f"PRAGMA {pragma}") for pragma in pragmas])
        return connection

    def _commit_waiting(self, tx: Transaction) -> None:
        """A refusal waits for the commit too, as it may rest on a change that is then lost."""
        batch = [self._waiting.popleft() for _ in range(min(len(self._waiting), _CHANGES_IN_A_COMMIT))]
        answers: list[Callable[[], None]] = []
        try:
            with naming_faults(self.path), tx.begun("BEGIN IMMEDIATE"):
                for work, outcome in batch:
                    try:
                        with naming_faults(self.path), tx.savepoint():
                            answers.append(partial(outcome.set_result, work(tx)))
                    except StorageError:
                        raise
                    except Exception as error:
                        answers.append(partial(outcome.set_exception, error))
        except Exception as error:
            answers = [partial(outcome.set_exception, error) for _work, outcome in batch]
        for answer in answers:
            answer()

    def _prepare(self, tx: Transaction) -> None:
        """Find damage or a read-only file now, when the host is watching, and not at some player's click."""
        if (verdict := tx.value("PRAGMA quick_check(1)")) != "ok":
            raise StorageError(Fault.DAMAGED, self.path, verdict)
        migrate(self.path)
        tx.run(f"PRAGMA user_version={tx.value('PRAGMA user_version')}")
