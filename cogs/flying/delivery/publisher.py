"""Keeps each table's message showing its newest state. The database is the truth, and this is the view."""

import logging
from contextlib import suppress
from dataclasses import replace

import discord
from discord import PartialMessageable as Channel

from bot.db.errors import StorageError
from bot.locks import Locks
from bot.refusal import RefusalError
from bot.tables.deadlines import wakes
from bot.tables.model import Table
from bot.tables.snapshots import Snapshot
from bot.tables.storage.rows import Posting
from bot.text.languages import N_
from cogs.core.bot import Bot
from cogs.core.calls import FAILURES, log_failure
from cogs.core.clock import now
from cogs.core.request import Request
from cogs.flying.delivery import reminders, sending, threads
from cogs.flying.delivery.placement import Placements, is_old
from cogs.flying.delivery.render_pool import RenderPool
from cogs.flying.views.message import compose

_log = logging.getLogger(__name__)

_RETRIES_FOR_A_THREAD = 3
_NOT_SHOWN = N_("That is saved, but I could not show the table. Nobody's time runs until I can.")


class Publisher:
    def __init__(self, bot: Bot) -> None:
        self.placements = Placements()
        self._bot = bot
        self._render_pool = RenderPool(bot.board_jobs, bot.board_process)
        self._sender = sending.Sender()
        self._locks = Locks()

    async def show(
        self, table_id: int, request: Request | None = None, *, afresh: bool = False, redraw: bool = False
    ) -> None:
        """Bring the table's message and reminder up to date.

        `request` is the click or command that asks for it. `afresh` posts a new message and takes the old
        one away, and `redraw` edits one that is thought to be up to date.

        One edit is in flight for each table, and those who wait for it read the state anew: the newest wins.
        """
        if request and self.is_showing(table_id):
            await request.acknowledge()
        async with self._locks[table_id]:
            await self._render_pool.give_way()
            snapshot = await self._bot.tables.snapshot(table_id)
            if snapshot.posting.failures and snapshot.is_wait_unseen:
                await self._bot.tables.expire(table_id)  # A turn that could not be shown starts now.
                snapshot = await self._bot.tables.snapshot(table_id)
            if snapshot.table.awaits_a_thread:
                try:
                    snapshot = await self._move_to_a_thread(snapshot, request)
                except FAILURES as error:
                    await self._note(snapshot.table, _failed(snapshot.posting, error, request))
                    return
            table, posting = snapshot.table, snapshot.posting
            if request and request.channel != table.channel:
                await request.acknowledge()
                request = None  # Its answers would be posted in the wrong place.
            channel = self._bot.get_partial_messageable(table.channel)
            is_wrong = afresh or redraw or snapshot.lags or posting.failures
            if is_wrong or (not posting.idle and self.placements.is_buried(table.channel, posting.message)):
                try:
                    posting = await self._publish(channel, snapshot, request, afresh)
                except (*FAILURES, RefusalError) as error:
                    _log.warning("server=%s table=%s action=show failed: %r", table.server, table.id, error)
                    # A board that only could not move down is still right where it is.
                    posting = _failed(posting, error, request) if is_wrong else replace(posting, idle=True)
            posting = await reminders.send_or_clear(channel, snapshot, posting)
            await self._note(table, posting)
            clicked = sending.clicked_board(request, table_id)
            for stray in {snapshot.posting.message, clicked.id if clicked else None}:
                if stray and stray != posting.message and not posting.failures:
                    await self._sender.clear_away(channel, stray, request)
        if request:
            with suppress(*FAILURES):
                if posting.failures:
                    await request.tell(request.language(_NOT_SHOWN))
                else:
                    await self._sender.advise(channel, request)

    def is_showing(self, table_id: int) -> bool:
        return self._locks[table_id].locked()

    async def give_up(self, table_id: int) -> None:
        """For a table whose channel is gone for good. No more attempts are made to show it."""
        async with self._locks[table_id]:
            snapshot = await self._bot.tables.snapshot(table_id)
            await self._note(snapshot.table, _given_up(snapshot.posting))

    async def _move_to_a_thread(self, snapshot: Snapshot, request: Request | None) -> Snapshot:
        """Without a thread the game stays where it is, and whoever started it is told why.

        Only a game night's table, which would share the channel with many others, raises to be tried again.
        """
        table, posting, tables = snapshot.table, snapshot.posting, self._bot.tables
        _ = request.language if request else snapshot.language
        thread, why = None, threads.obstacle(_, self._bot, table)
        if request:
            await request.acknowledge()
        try:
            thread = await threads.create(self._bot, snapshot)
        except FAILURES as error:
            _log.warning("server=%s table=%s action=thread failed: %r", table.server, table.id, error)
            if (
                table.round
                and posting.failures < _RETRIES_FOR_A_THREAD
                and not isinstance(error, discord.Forbidden)
            ):
                raise
            why = _("The game is played here, as Discord would not open a thread.")
        if thread:
            # First, so that a crash never leaves the lobby's message noted as one in the thread.
            await tables.note_posting(table, Posting())
            self.placements.forget(table.channel, posting.message)
        elif table.round:
            await threads.welcome(self._bot, snapshot, table.channel)
        with suppress(RefusalError):  # A moderator has just ended it.
            await tables.move_to(table.id, thread.id if thread else table.channel)
        with suppress(*FAILURES):
            if thread and not table.round:
                channel = self._bot.get_partial_messageable(table.channel)
                pointer = threads.pointer(snapshot.language, table, thread.id)
                await self._sender.send(channel, pointer, request, posting.message, move=False)
                if posting.ping:
                    await sending.delete(channel, posting.ping)
            elif why and request:
                await request.tell(why)
        return await tables.snapshot(table.id)

    async def _publish(
        self, channel: Channel, snapshot: Snapshot, request: Request | None, afresh: bool
    ) -> Posting:
        table, posting = snapshot.table, snapshot.posting
        content = await compose(self._bot, snapshot, self._render_pool)
        old = None if afresh else posting.message
        message = await self._sender.send(channel, content, request, old, move=self._should_move(snapshot))
        if message != posting.message or not table.is_open:
            self.placements.forget(table.channel, posting.message)
        if table.is_open:
            self.placements.place(table.channel, message, table.id)
        is_idle = not snapshot.lags
        return Posting(message, table.version, ping=posting.ping, pinged=posting.pinged, idle=is_idle)

    def _should_move(self, snapshot: Snapshot) -> bool:
        table, posting = snapshot.table, snapshot.posting
        if not posting.message or snapshot.is_reversed or not (table.is_open or table.game):
            return False
        # Whatever refused an edit, such as the cap on old messages, may well allow a new message.
        is_buried = self.placements.is_buried(table.channel, posting.message)
        return bool(posting.failures) or is_old(posting.message, now()) or is_buried

    async def _note(self, table: Table, posting: Posting) -> None:
        """Save what is shown, and end a table that can no longer be."""
        if wakes.is_given_up(posting, now()):
            table = await self._bot.tables.abandon(table.id)
            self.placements.forget(table.channel, posting.message)
        try:
            await self._bot.tables.note_posting(table, posting)
        except StorageError as error:
            # The change itself is saved, so a full disk is no reason to say otherwise, or to post it twice.
            log_failure(f"server={table.server} table={table.id} action=note", error)


def _given_up(posting: Posting) -> Posting:
    return replace(posting, failures=1, failing_since=0.0)


def _failed(posting: Posting, error: Exception, request: Request | None) -> Posting:
    """A click shows that someone is still there."""
    if sending.is_channel_gone(error):
        return _given_up(posting)
    since = now() if request or posting.failing_since is None else posting.failing_since
    return replace(
        posting, failures=sending.failures_after(error, posting.failures, request), failing_since=since
    )
