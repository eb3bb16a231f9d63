"""The processes that do whatever may take long, where it can be stopped.

Nothing here guesses what a job will cost. A member uses one process at a time and a server two, so there is
always one left for everyone else, however long their jobs run.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, NamedTuple, ParamSpec, Self, TypeVar
from weakref import WeakValueDictionary

import discord

from bot.locks import Locks
from bot.refusal import RefusalError
from cogs.core.child_process import ChildEndedError, ChildProcess
from cogs.core.refusals import CommonCause

P = ParamSpec("P")
T = TypeVar("T")

_SECONDS_FOR_A_JOB = 15
_SECONDS_TO_START = 20
_PROCESSES, _PROCESSES_FOR_A_SERVER = 4, 2
_SPARE_PROCESSES = 2
"""A slow job that takes one of these leaves the other warm, while the next process starts."""
# These count jobs that run or wait. The last in a full queue is answered within its interaction's 15 minutes.
_PLACES, _PLACES_FOR_A_SERVER, _PLACES_FOR_A_MEMBER = 100, 20, 3
_NICENESS = 5
"""A worker gives way to the event loop, but still gets a quarter of a core that the two must share."""


class Asker(NamedTuple):
    user: int
    server: int
    """A DM or a group DM counts as a server, and so does a server that lacks the bot."""

    @classmethod
    def of(cls, interaction: discord.Interaction[Any]) -> Self:
        return cls(interaction.user.id, interaction.guild_id or interaction.channel_id or 0)


class WorkerPool:
    """Runs jobs in other processes, which it starts ahead of need and then keeps."""

    def __init__(self) -> None:
        self._processes: list[ChildProcess] = []
        self._idle = asyncio.LifoQueue[ChildProcess]()
        self._starting: set[asyncio.Task[None]] = set()
        self._warm_up: Callable[[], object] = int
        self._askers: list[Asker] = []
        self._borrowers = 0
        """The jobs that have a process, or wait for nothing else."""
        self._member_turns = Locks()
        self._server_turns = WeakValueDictionary[int, asyncio.Semaphore]()

    @property
    def jobs(self) -> int:
        """The number that are running or waiting."""
        return len(self._askers)

    def keep_warm(self, warm_up: Callable[[], object]) -> None:
        """Start the spare processes now. Every process calls `warm_up` before it is given a job."""
        self._warm_up = warm_up
        self._start_enough()

    async def run(self, asker: Asker, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a module-level function, with arguments and a result that pickle."""
        self._check_room_for(asker)
        server_turn = self._server_turns.setdefault(asker.server, asyncio.Semaphore(_PROCESSES_FOR_A_SERVER))
        job = partial(function, *args, **kwargs)
        self._askers.append(asker)
        try:
            async with self._member_turns[asker.user], server_turn, self._borrowed() as process:
                # It may have been killed while idle, through no fault of this job.
                with suppress(ChildEndedError):
                    return await self._call(process, job)
                return await self._call(process, job)
        finally:
            self._askers.remove(asker)

    async def stop(self) -> None:
        """End the processes, with any jobs in them."""
        for task in self._starting:
            task.cancel()
        await asyncio.gather(*self._starting, return_exceptions=True)
        for process in self._processes:
            await process.stop()

    def _check_room_for(self, asker: Asker) -> None:
        if sum(each.user == asker.user for each in self._askers) >= _PLACES_FOR_A_MEMBER:
            raise RefusalError(CommonCause.ALREADY_QUEUED)
        in_server = sum(each.server == asker.server for each in self._askers)
        if in_server >= _PLACES_FOR_A_SERVER or self.jobs >= _PLACES:
            raise RefusalError(CommonCause.BUSY)

    @asynccontextmanager
    async def _borrowed(self) -> AsyncIterator[ChildProcess]:
        self._borrowers += 1
        try:
            self._start_enough()
            process = await self._idle.get()
            try:
                yield process
            except asyncio.CancelledError:
                await process.stop()  # Nothing else would stop the job that it was left with.
                raise
            finally:
                self._idle.put_nowait(process)
        finally:
            self._borrowers -= 1

    async def _call(self, process: ChildProcess, job: Callable[[], T]) -> T:
        try:
            return await process.call(job, _SECONDS_FOR_A_JOB)
        except TimeoutError:
            # The process is replaced within the asker's own turn, so nobody else waits for that.
            await self._start(process)
            raise RefusalError(CommonCause.TOOK_TOO_LONG, seconds=_SECONDS_FOR_A_JOB) from None

    def _start_enough(self) -> None:
        while len(self._processes) < min(self._borrowers + _SPARE_PROCESSES, _PROCESSES):
            self._processes.append(process := ChildProcess(niceness=_NICENESS))
            self._starting.add(task := asyncio.create_task(self._add(process)))
            task.add_done_callback(self._starting.discard)

    async def _add(self, process: ChildProcess) -> None:
        try:
            await self._start(process)
        finally:
            self._idle.put_nowait(process)

    async def _start(self, process: ChildProcess) -> None:
        # A process that fails to start is started again by its next job, which reports any failure.
        with suppress(OSError):
            await process.call(self._warm_up, _SECONDS_TO_START)
