"""Work off the event loop. Each executor has a name and a bounded queue, and the database shares none."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from bot.locks import Locks
from bot.members.accounts import Visitor
from bot.members.servers import OUTSIDE
from bot.refusal import RefusalError
from cogs.core.child_process import ChildEndedError, ChildProcess
from cogs.core.refusals import CommonCause

P = ParamSpec("P")
T = TypeVar("T")

_SECONDS_FOR_A_JOB = 15
# The last in a full queue is answered before their interaction's 15 minutes are up.
_PLACES = 40
_PLACES_FOR_A_SERVER = 8


class ThreadExecutor:
    def __init__(self, name: str, *, threads: int, places: int) -> None:
        self.jobs = 0
        """Running or waiting."""
        self._pool = ThreadPoolExecutor(threads, name)
        self._places = places

    async def run(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        if self.jobs >= self._places:
            raise RefusalError(CommonCause.BUSY)
        self.jobs += 1
        try:
            return await asyncio.wrap_future(self._pool.submit(function, *args, **kwargs))
        finally:
            self.jobs -= 1


class WorkerProcess:
    """For long calculations, as a busy thread would hold the GIL and stall every click.

    A member has one place in its queue, and servers take turns. Someone outside them counts as a server.
    It starts with its first job.
    """

    def __init__(self) -> None:
        self._process = ChildProcess(niceness=10)
        self._queued: dict[int, int] = {}
        """The server of each member who has a place."""
        self._turn = asyncio.Lock()
        self._server_turns = Locks()

    @property
    def jobs(self) -> int:
        """Running or waiting."""
        return len(self._queued)

    async def run(self, asker: Visitor, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a module-level function, with arguments and a result that pickle."""
        if asker.user in self._queued:
            raise RefusalError(CommonCause.ALREADY_QUEUED)
        servers, server = list(self._queued.values()), asker.user if asker.server == OUTSIDE else asker.server
        if len(servers) >= _PLACES or servers.count(server) >= _PLACES_FOR_A_SERVER:
            raise RefusalError(CommonCause.BUSY)
        self._queued[asker.user] = server
        try:
            async with self._server_turns[server], self._turn:
                # It may have been killed while idle, through no fault of this job.
                with suppress(ChildEndedError):
                    return await self._call(partial(function, *args, **kwargs))
                return await self._call(partial(function, *args, **kwargs))
        finally:
            del self._queued[asker.user]

    async def stop(self) -> None:
        """End the process, with any job in it. A later job starts another."""
        await self._process.stop()

    async def _call(self, job: Callable[[], T]) -> T:
        try:
            return await self._process.call(job, _SECONDS_FOR_A_JOB)
        except TimeoutError:
            raise RefusalError(CommonCause.TOOK_TOO_LONG, seconds=_SECONDS_FOR_A_JOB) from None
