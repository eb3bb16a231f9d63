"""Using `/admin` as someone who manages the server."""

import discord

from tests.support import games
from tests.support.beans_commands import as_visitor


def manager(server, name="Mo"):
    role = server.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
    return server.guild.add_member(server.env.create_user(name), roles=[role])


async def confirmed(server, moderator, command, reason="a mistake", **options):
    preview = await moderator.slash(server.channel, f"admin {command}", reason=reason, **options)
    await moderator.click(preview.response.message, label="Confirm")
    return preview


async def duel(server, stake=25):
    """Ann and Bo's game, under way."""
    players = [as_visitor(server, member) for member in (server.ann, server.bo)]
    return await games.start(server.env.bot.tables, players, stake, server.channel.id), players
