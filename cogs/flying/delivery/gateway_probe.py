"""Whether players can be heard. A line that goes silent takes discord.py a minute to notice."""

import asyncio

import discord

from cogs.core.bot import Bot, now
from cogs.core.calls import FAILURES

_SECONDS_TO_ECHO = 5
# The gateway allows two requests a second.
_SECONDS_TRUSTED = 2


class Line:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._turn = asyncio.Lock()
        self._tested: dict[int, float] = {}
        """When each shard's last test ended."""

    async def test(self, server: int) -> None:
        """Ask the gateway for something small, and note an outage if no answer comes."""
        guild = self._bot.get_guild(server)
        if guild is None or guild.unavailable:
            return
        async with self._turn:
            began = now()
            if began - self._tested.get(guild.shard_id, 0) < _SECONDS_TRUSTED:
                return
            assert self._bot.user is not None
            try:
                async with asyncio.timeout(_SECONDS_TO_ECHO):
                    await guild.query_members(user_ids=[self._bot.user.id], cache=False)
            except (*FAILURES, discord.ConnectionClosed):
                self._bot.tables.outages.add(began, now())
            self._tested[guild.shard_id] = now()
