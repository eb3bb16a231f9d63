"""The one ping that an idle player gets."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.tables.deadlines import wakes
from bot.tables.snapshots import Snapshot
from bot.tables.storage.rows import Posting
from bot.text.languages import language
from cogs.core.calls import FAILURES, timed
from cogs.core.clock import now
from cogs.core.content import countdown
from cogs.flying.delivery import sending


async def send_or_clear(channel: discord.PartialMessageable, snapshot: Snapshot, posting: Posting) -> Posting:
    """Send the ping if it is due, and delete it when the table no longer waits for that decision."""
    _, table = language(snapshot.language), snapshot.table
    decision = table.game.decision if table.game and table.is_open and table.still_playing else None
    if posting.ping and posting.pinged != decision:
        await sending.delete(channel, posting.ping)
        posting = replace(posting, ping=None)
    if posting.failures or not wakes.reminder_is_due(table, posting, now()):
        return posting
    assert table.clock is not None
    posting = replace(posting, pinged=decision)
    if member := snapshot.members.get(table.seat_in_turn.account or 0):
        text = _(
            "{player}, it is [your move]({link}). Autopilot takes over {when}.",
            player=f"<@{member.user}>",
            link=f"https://discord.com/channels/{table.server}/{table.channel}/{posting.message}",
            when=countdown(table.clock.deadline),
        )
        only_them = discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(member.user)])
        with suppress(*FAILURES):
            ping = await timed(channel.send(text, allowed_mentions=only_them), channel)
            posting = replace(posting, ping=ping.id)
    return posting
