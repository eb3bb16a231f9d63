"""One connection to the server, which is made again when it has been lost."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Self, TypeVar

import asyncpg
from sqlalchemy import Connection, NullPool
from sqlalchemy.ext.asyncio import create_async_engine

from bot.db.errors import StorageError
from bot.db.postgres.address import Address
from bot.db.postgres.faults import naming_faults
from bot.db.postgres.sessions import connect
from bot.db.queries import Transaction
from bot.db.shards import EVERY_SHARD, Shards

T = TypeVar("T")

# So that the calls queued behind one that timed out do not each wait as long again.
_SECONDS_BETWEEN_TRIES = 0.5


async def _nothing(_driver: asyncpg.Connection) -> None:
    pass


class ServerConnection:
    """A function of queries runs in a greenlet, which gives way to the event loop at each statement."""

    def __init__(
        self,
        address: Address,
        settings: Mapping[str, str],
        *,
        isolation: str = "READ COMMITTED",
        seconds_for_a_statement: float | None = None,
        shards: Shards = EVERY_SHARD,
        on_connect: Callable[[asyncpg.Connection], Awaitable[None]] = _nothing,
        on_fault: Callable[[StorageError], None] = lambda _error: None,
    ) -> None:
        self.busy_since = math.inf
        self._address, self._shards = address, shards
        self._settings = settings
        self._seconds_for_a_statement = seconds_for_a_statement
        self._on_connect, self._on_fault = on_connect, on_fault
        self._failed: tuple[float, StorageError] | None = None
        self._turn = asyncio.Lock()
        self._calls: set[asyncio.Task[object]] = set()
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
            poolclass=NullPool,
            isolation_level=isolation,
            hide_parameters=True,
        )

    async def __aenter__(self) -> Self:
        with naming_faults(self._address.place):
            self._connection = await self._engine.connect()
        return self

    async def __aexit__(self, *exc_info: object) -> None:
        await self.call(lambda tx: tx.connection.close())

    async def call(self, work: Callable[[Transaction], T]) -> T:
        self.busy_since = min(self.busy_since, time.perf_counter())
        task = asyncio.create_task(self._in_turn(work))
        self._calls.add(task)
        task.add_done_callback(self._calls.discard)
        return await asyncio.shield(task)

    async def _in_turn(self, work: Callable[[Transaction], T]) -> T:
        async with self._turn:
            self.busy_since = time.perf_counter()
            try:
                return await self._connection.run_sync(self._run, work)
            finally:
                self.busy_since = math.inf

    def _run(self, connection: Connection, work: Callable[[Transaction], T]) -> T:
        if self._driver.is_closed() and not (connection.closed or connection.invalidated):
            connection.invalidate()  # The server went away while it was idle. Its next use connects again.
        return work(Transaction(connection, self._naming_faults, self._shards))

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            with naming_faults(self._address.place):
                yield
        except StorageError as error:
            self._on_fault(error)
            raise

    async def _connect(self) -> asyncpg.Connection:
        if self._failed and time.monotonic() < self._failed[0]:
            raise self._failed[1].with_traceback(None)
        try:
            with naming_faults(self._address.place):
                self._driver = await self._new_driver()
        except StorageError as error:
            self._failed = time.monotonic() + _SECONDS_BETWEEN_TRIES, error
            raise
        return self._driver

    async def _new_driver(self) -> asyncpg.Connection:
        driver = await connect(self._address, self._settings, self._seconds_for_a_statement)
        try:
            await self._on_connect(driver)
        except BaseException:
            driver.terminate()
            raise
        return driver
