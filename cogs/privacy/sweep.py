"""What happens unasked: erasures that waited for a game, and deleting servers that the bot has left."""

import logging
from contextlib import suppress

from discord.ext import commands, tasks

from bot.db import scrubbing
from bot.db.database import Transaction
from bot.economy import corrections
from bot.members.accounts import Visitor
from bot.members.calendar import DAY
from bot.privacy import erasure, retention
from bot.tables import lobby
from bot.tables.model import Phase
from bot.tables.refusals import RefusedError
from bot.tables.storage import rows
from cogs.core.bot import Bot, now

_log = logging.getLogger(__name__)


async def finish_erasures(bot: Bot) -> set[int]:
    """Erase those who have asked, and give the accounts that must wait for a game."""
    waiting = await erasure.waiting(bot.database.reader)
    playing = {account for account, who in waiting.items() if not await _erase(bot, account, who)}
    await scrubbing.scrub(bot.database)
    return playing


class Sweep(commands.Cog):
    """It looks each minute, but touches the database only when something may be due."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._due = 0.0

    async def cog_load(self) -> None:
        self._sweep.start()

    async def cog_unload(self) -> None:
        self._sweep.cancel()

    @commands.Cog.listener()
    async def on_erasure_requested(self) -> None:
        self._due = 0.0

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
            next_deletion = await self._bot.database.write(self._drop_what_has_expired)
            unfinished = await finish_erasures(self._bot) or await scrubbing.due(self._bot.database.reader)
            self._due = 0.0 if unfinished else min(self._due, next_deletion)
        except Exception:  # It would end the loop, and the next minute may go better.
            _log.exception("action=sweep failed")
            self._due = 0.0

    async def _drop_what_has_expired(self, tx: Transaction) -> float:
        await corrections.discard_expired(tx, now())
        for server in await retention.review(tx, {guild.id for guild in self._bot.guilds}, now()):
            _log.info("server=%s action=delete: removed %d days ago", server, retention.DAYS_KEPT)
        return await retention.next_deletion(tx)


async def _erase(bot: Bot, account: int, who: Visitor) -> bool:
    for place in await rows.places_of(bot.database.reader, account, [Phase.LOBBY]):
        with suppress(RefusedError):  # It has just started or closed.
            await bot.tables.change(place.table_id, who, lobby.leave)
            bot.dispatch("table_changed", place.table_id)
    return await bot.database.write(lambda tx: erasure.erase(tx, account, now()))
