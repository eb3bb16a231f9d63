"""A thread of its own for a game, so that several games do not bury a channel."""

from contextlib import suppress
from typing import Final

import discord

from bot.tables.model import Table
from bot.tables.snapshots import Snapshot
from bot.text.languages import Language
from cogs.core.bot import Bot
from cogs.core.calls import FAILURES, timed
from cogs.core.content import Content, card, mention_list
from cogs.core.permissions import missing_for_a_thread
from cogs.flying.views.words import heading

_MINUTES_OPEN: Final = 4320
"""Three days, which is longer than the slowest pace."""


def obstacle(_: Language, bot: Bot, table: Table) -> str | None:
    """Why a table that asks for a thread would not get one. One that is in a thread already needs none."""
    channel = bot.get_channel(table.channel)
    if not table.terms.thread or channel is None or isinstance(channel, discord.Thread):
        return None
    if not isinstance(channel, discord.TextChannel):
        return _("The game is played here, as this channel cannot have threads.")
    if missing := missing_for_a_thread(_, channel.permissions_for(channel.guild.me)):
        return _(
            "The game is played here. For a thread I need: **{permissions}**.", permissions=_.listing(missing)
        )
    return None


async def create(bot: Bot, snapshot: Snapshot) -> discord.Thread | None:
    """With the players in it. Its name has none of theirs, since an erasure could not reach it."""
    _, table = snapshot.language, snapshot.table
    channel = bot.get_channel(table.channel)
    if not isinstance(channel, discord.TextChannel) or obstacle(_, bot, table):
        return None
    kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    name = _("Flying Chess, table {table}", table=str(table.id))
    if table.round:
        name = _("Round {round}, table {table}", round=table.round.number, table=str(table.id))
    # An earlier try may have made it, and been cut off by a restart or a lost answer.
    thread = discord.utils.get(channel.threads, name=name, owner_id=channel.guild.me.id) or await timed(
        channel.create_thread(name=name, type=kind, auto_archive_duration=_MINUTES_OPEN), channel.guild
    )
    await welcome(bot, snapshot, thread.id)
    return thread


async def welcome(bot: Bot, snapshot: Snapshot, channel_id: int) -> None:
    _, table, channel = snapshot.language, snapshot.table, bot.get_partial_messageable(channel_id)
    players = tuple(member.user for member in snapshot.members.values())
    text = _("{players}, your game is here.", players=mention_list(_, players))
    if table.round:
        text = _(
            "{players}, round {round} starts here.",
            players=mention_list(_, players),
            round=table.round.number,
        )
    with suppress(*FAILURES):
        await timed(channel.send(**Content(text, pings=players).to_send()), channel)


def pointer(_: Language, table: Table, thread: int) -> Content:
    """What takes the lobby's place."""
    return card(f"{heading(_, table)}\n" + _("This game has moved to {thread}.", thread=f"<#{thread}>"))
