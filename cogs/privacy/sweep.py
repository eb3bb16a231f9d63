"""What happens unasked: erasures that waited for a game, and deleting servers that the bot has left."""

import logging

from discord.ext import commands, tasks

from bot.members.calendar import DAY
from bot.privacy import erasure, retention
from cogs.core.bot import Bot
from cogs.core.calls import log_failure
from cogs.core.clock import now

_log = logging.getLogger(__name__)


class Sweep(commands.Cog):
    """It looks each minute, but touches the database only when something may be due."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._due = 0.0

    async def cog_load(self) -> None:
        self._sweep.start()

    async def cog_unload(self) -> None:
        self._sweep.cancel()

    async def finish_erasures(self) -> None:
        """Whatever is left, even by a failure, is tried again in a minute."""
        is_done = False
        try:
            lobbies, is_done = await erasure.finish(self._bot.database, self._bot.tables, now())
        finally:
            self._due = self._due if is_done else 0.0
        for table_id in lobbies:
            self._bot.dispatch("table_changed", table_id)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener("on_ready")
    async def _servers_changed(self, *_guild: object) -> None:
        self._due = 0.0
        await self._sweep()

    @tasks.loop(minutes=1)
    async def _sweep(self) -> None:
        # Until it is ready, the bot does not know which servers it is in.
        if not self._bot.is_ready() or now() < self._due:
            return
        self._due = now() + DAY
        try:
            present = {guild.id for guild in self._bot.guilds}
            deleted, next_deletion = await retention.drop_expired(self._bot.database, present, now())
            for server in deleted:
                _log.info("server=%s action=delete: removed %d days ago", server, retention.DAYS_KEPT)
            self._due = min(self._due, next_deletion)
            await self.finish_erasures()
        except Exception as error:  # It would end the loop, and the next minute may go better.
            log_failure("action=sweep", error)
            self._due = 0.0
