"""What the channel does to tables: buried and deleted boards, and lost channels."""

import discord
from cachetools import TTLCache
from discord.app_commands import Cooldown
from discord.ext import commands

from bot.tables.storage import rows
from cogs.core.bot import Bot
from cogs.core.clock import now
from cogs.flying.delivery.placement import Placements
from cogs.flying.delivery.publisher import Publisher
from cogs.flying.views.message import version_of

_REPLACEMENTS, _REPLACEMENT_SECONDS = 3, 600


class ChannelEvents(commands.Cog):
    def __init__(self, bot: Bot, publisher: Publisher) -> None:
        self.other_placements: list[Placements] = []
        """Of messages that move down only when they change. A second listener would slow every message."""
        self._bot = bot
        self._publisher = publisher
        self._allowances = TTLCache[int, Cooldown](100_000, _REPLACEMENT_SECONDS, now)

    async def cog_load(self) -> None:
        for place in await rows.open_places(self._bot.database):
            if place.message:
                self._publisher.placements.place(place.channel, place.message, place.table_id)

    @commands.Cog.listener()
    async def on_table_changed(self, table_id: int) -> None:
        """Dispatched by other features when they change a table, or what its lobby waits for."""
        await self._bot.tables.start_if_ready(table_id)
        await self._publisher.show(table_id, redraw=True)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.flags.ephemeral:
            return
        for placements in self.other_placements:
            placements.count(message.channel.id, message.id)
        is_ping = message.author == self._bot.user and message.mentions
        if not is_ping:
            for table_id in self._publisher.placements.count(message.channel.id, message.id):
                await self._publisher.show(table_id)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        version, placements = version_of(event.message), self._publisher.placements
        if version and (table_id := placements.note_edit(event.channel_id, event.message_id, version)):
            await self._publisher.show(table_id, redraw=True)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._replace(event.channel_id, event.message_id)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message in event.message_ids:
            await self._replace(event.channel_id, message)

    async def _replace(self, channel: int, message: int) -> None:
        table_id = self._publisher.placements.forget(channel, message)
        # Another bot may delete each board as it comes. Then the next one waits for a change or a command.
        allowance = Cooldown(_REPLACEMENTS, _REPLACEMENT_SECONDS)
        if table_id and not self._allowances.setdefault(table_id, allowance).update_rate_limit(now()):
            await self._publisher.show(table_id, afresh=True)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._give_up(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._give_up(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._give_up(guild.id)

    async def _give_up(self, server: int, channel: int | None = None) -> None:
        for place in await rows.open_places(self._bot.database, server):
            if channel in (None, place.channel):
                await self._publisher.give_up(place.table_id)
