"""What `Database` needs of SQLite or PostgreSQL."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Protocol, TypeVar

from bot.db.queries import Reader, Transaction

T = TypeVar("T")


class Connection(Protocol):
    busy_since: float
    """By `time.perf_counter`, or infinity while it is idle."""

    async def call(self, work: Callable[[Transaction], T]) -> T:
        """Calls take turns. Once asked for, `work` runs to its end even if the caller is cancelled."""


class Store(ABC):
    """Each method raises `StorageError` for what is wrong with the database."""

    place: str
    """For the host to read. It holds no password."""
    on_outage: Callable[[bool], None]
    """Called with True when the connection is found to have been lost, and with False when it is back."""

    @abstractmethod
    async def open_writer(self, resources: AsyncExitStack) -> Connection:
        """Take this process's servers from all others, and create or migrate the schema."""

    @abstractmethod
    async def open_reader(self, resources: AsyncExitStack) -> Connection: ...

    @abstractmethod
    async def inspect(self, work: Callable[[Reader], T]) -> T:
        """Read one moment of the data, beside a running bot and with no migration."""

    @abstractmethod
    async def inspect_upgraded(self, work: Callable[[Reader], T]) -> T:
        """Read the data as it would be after its migrations, and leave it as it is."""

    @abstractmethod
    async def scrub(self, writer: Connection) -> bool:
        """Overwrite what has been erased, if that is due. False if a reader was in the way."""

    async def wait_in_turn(self, seconds: float) -> None:
        """For a database that only one process can use."""
        await asyncio.sleep(seconds)
