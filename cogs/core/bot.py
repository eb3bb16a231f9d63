"""The bot as the cogs see it."""

from typing import Any, TypeAlias

import discord
from discord.ext import commands

from bot.db.database import Database
from bot.members import servers
from bot.members.accounts import Visitor
from bot.members.servers import ServerSettings
from bot.tables.service import TableService
from bot.text.languages import Language, language


class Bot(commands.AutoShardedBot):
    def __init__(self, database: Database, **options: Any) -> None:
        super().__init__(commands.when_mentioned, **options)
        self.database = database
        self.tables = TableService(database, now)

    async def process_commands(self, message: discord.Message, /) -> None:
        """There are only slash commands, so a message that mentions the bot is not an unknown command."""

    async def server_settings(self, server: int | None) -> ServerSettings:
        """The defaults, outside a server."""
        return await servers.settings(self.database.by_key, server) if server else ServerSettings()

    async def server_language(self, server: int | None) -> Language:
        """The language of messages that everyone sees."""
        return language((await self.server_settings(server)).language)


Interaction: TypeAlias = discord.Interaction[Bot]


def member_language(interaction: Interaction) -> Language:
    """The language of replies that only this member sees."""
    return language(interaction.locale.value)


def visitor(interaction: Interaction) -> Visitor:
    """Who is asking. Only for commands and buttons that live in a server."""
    assert interaction.guild_id is not None
    return Visitor(interaction.guild_id, interaction.user.id, interaction.user.display_name)


def now() -> float:
    """Seconds since 1970, from the clock that a simulated server can move."""
    return discord.utils.utcnow().timestamp()
