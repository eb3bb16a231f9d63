"""Runs the clocks of tables and game nights while Discord can be heard, and publishes what they change."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord
from discord.ext import commands, tasks

from bot.db.errors import StorageError
from bot.refusal import RefusalError
from bot.tables.deadlines import downtime
from cogs.core.bot import Bot
from cogs.core.calls import log_failure
from cogs.core.clock import now
from cogs.flying.delivery.gateway_probe import GatewayProbe
from cogs.flying.delivery.publisher import Publisher

# Discord allows 50 requests a second in all.
_TABLES_AT_ONCE = 20
_TABLES_AT_ONCE_IN_A_SERVER = 5
"""So that a server whose calls hang leaves places for the others."""
_SECONDS_AFTER_A_FAULT = 30
_SHORTEST_SLEEP = 0.25
_LONGEST_SLEEP = 600


class Due(NamedTuple):
    server: int
    subject: str
    """Such as `table=5`. Only one piece of work on it runs at a time."""
    work: Callable[[], Awaitable[object]]


class DeadlineLoop(commands.Cog):
    def __init__(self, bot: Bot, publisher: Publisher) -> None:
        self.sources: list[Callable[[], Awaitable[list[Due]]]] = [self._due_tables]
        """Each gives what is due now, and sets the alarm for what comes next."""
        self._bot = bot
        self._tables = bot.tables
        self._probe = GatewayProbe(bot)
        self._publisher = publisher
        self._tasks: set[asyncio.Task[None]] = set()
        self._expiring: set[str] = set()
        self._slots = asyncio.Semaphore(_TABLES_AT_ONCE)
        self._server_slots = WeakValueDictionary[int, asyncio.Semaphore]()
        self._shards_seen: set[int] = set()
        self._downtime: list[tuple[float, float]] = []

    async def cog_load(self) -> None:
        self._downtime = await downtime.recall(self._bot.database)
        self._tables.alarm.on_sooner = self._sleep_until_the_alarm
        self._tick.start()

    async def cog_unload(self) -> None:
        self._tick.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        with suppress(StorageError):  # Then the next run draws those boards again.
            await self._tables.save_postings()
            if self._bot.is_ready():  # Otherwise some shard has yet to take up the last run's downtime.
                await downtime.note_stop(self._bot.database, self._tables.outages, now())

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._tables.outages.begin(("shard", shard), now())

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        if shard not in self._shards_seen:
            for began, ended in self._downtime:
                self._tables.outages.add(("shard", shard), began, min(ended, now()))
            self._shards_seen.add(shard)
        # A server that is already unavailable when its shard connects has no event of its own.
        for guild in self._bot.guilds:
            if guild.unavailable:
                await self.on_guild_unavailable(guild)
        self._tables.outages.end(("shard", shard), now())
        self._tables.alarm.ring_by(now())

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._tables.outages.begin(("server", guild.id), now())

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self._tables.outages.end(("server", guild.id), now()):
            self._tables.alarm.ring_by(now())

    @tasks.loop(seconds=_SHORTEST_SLEEP)
    async def _tick(self) -> None:
        if self._tables.alarm.goes_off(now()):
            self._spawn(self._look(), "action=look")
        self._sleep_until_the_alarm()

    def _sleep_until_the_alarm(self) -> None:
        if self._tick.next_iteration and self._tick.seconds:
            # A loop counts its interval from its last tick, and not from now.
            last_tick = self._tick.next_iteration.timestamp() - self._tick.seconds
            wake = min(self._tables.alarm.set_for, now() + _LONGEST_SLEEP)
            self._tick.change_interval(seconds=max(wake - last_tick, _SHORTEST_SLEEP))

    def _is_heard(self, server: int) -> bool:
        return self._bot.shard_of(server) in self._shards_seen and not self._tables.outages.is_ongoing(server)

    async def _look(self) -> None:
        for source in self.sources:
            for due in await source():
                if due.subject not in self._expiring and self._is_heard(due.server):
                    self._expiring.add(due.subject)
                    self._spawn(self._expire(due), f"server={due.server} {due.subject} action=expire")

    async def _expire(self, due: Due) -> None:
        try:
            await self._probe.test(due.server)
            own_slots = self._server_slots.setdefault(
                due.server, asyncio.Semaphore(_TABLES_AT_ONCE_IN_A_SERVER)
            )
            async with own_slots, self._slots:
                # Both take time, in which the connection may be found to be down.
                if self._is_heard(due.server):
                    await due.work()
        finally:
            self._expiring.discard(due.subject)

    async def _due_tables(self) -> list[Due]:
        return [
            Due(place.server, f"table={place.table_id}", partial(self._expire_table, place.table_id))
            for place in await self._tables.due()
        ]

    async def _expire_table(self, table_id: int) -> None:
        with suppress(RefusalError):  # A moderator has just ended it.
            await self._tables.expire(table_id)
        await self._publisher.show(table_id)

    def _spawn(self, work: Coroutine[None, None, None], subject: str) -> None:
        def done(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                log_failure(subject, error)
                self._tables.alarm.ring_by(now() + _SECONDS_AFTER_A_FAULT)

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(done)
