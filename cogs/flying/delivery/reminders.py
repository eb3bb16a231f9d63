"""The one ping for those whom a table waits for: the player in turn, or those not ready for a start."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.tables.deadlines import clock, wakes
from bot.tables.snapshots import Snapshot
from bot.tables.storage.rows import Posting
from cogs.core.calls import FAILURES, timed
from cogs.core.clock import now
from cogs.core.content import Content, countdown, mention_list
from cogs.flying.delivery import sending
from cogs.flying.views.words import link_to


async def send_or_clear(channel: discord.PartialMessageable, snapshot: Snapshot, posting: Posting) -> Posting:
    """Send the ping if it is due, and delete it when the table no longer waits for that."""
    subject = clock.reminder_subject(snapshot.table)
    if posting.ping and posting.pinged != subject:
        await sending.delete(channel, posting.ping)
        posting = replace(posting, ping=None)
    if posting.failures or not wakes.reminder_is_due(snapshot.table, posting, now()):
        return posting
    posting = replace(posting, pinged=subject)
    if reminder := _reminder(snapshot, posting.message):
        with suppress(*FAILURES):
            ping = await timed(channel.send(**reminder.to_send()), channel)
            posting = replace(posting, ping=ping.id)
    return posting


def _reminder(snapshot: Snapshot, message: int | None) -> Content | None:
    _, table = snapshot.language, snapshot.table
    assert table.clock is not None
    # Someone who was invited and never came has had their one ping.
    unready = [s for s in table.unready if not (s.kept_for and s.kept_for.user in table.invited)]
    users = tuple(filter(None, map(snapshot.user_in, [table.seat_in_turn] if table.game else unready)))
    if not users:
        return None
    values = {
        "player": mention_list(_, users),
        "link": link_to(table, message),
        "when": countdown(table.clock.deadline),
    }
    if table.game:
        text = _("{player}, it is [your move]({link}). Autopilot takes over {when}.", **values)
    else:
        text = _("{player}, you lose [your seat]({link}) {when}, unless you press Ready.", **values)
    return Content(text, pings=users)
