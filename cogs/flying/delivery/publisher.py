"""Keeps each table's message showing its newest state. The database is the truth, and this is the view."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.db.errors import StorageError
from bot.refusal import RefusalError
from bot.tables import snapshots
from bot.tables.deadlines import wakes
from bot.tables.model import Table
from bot.tables.snapshots import Snapshot
from bot.tables.storage.rows import Posting
from bot.text.languages import language
from cogs.core.bot import Bot
from cogs.core.calls import FAILURES, log_failure
from cogs.core.clock import now
from cogs.core.request import Request
from cogs.flying.delivery import reminders, sending
from cogs.flying.delivery.placement import Placements, is_old
from cogs.flying.delivery.render_pool import RenderPool
from cogs.flying.views.message import compose

_log = logging.getLogger(__name__)

_UNKNOWN_CHANNEL = 10003
# A 403 counts as this many failures, so that the first retry is minutes away.
_FAILURES_FOR_FORBIDDEN = 6
_LONG_AGO = 0.0


class Publisher:
    def __init__(self, bot: Bot) -> None:
        self.placements = Placements()
        self._bot = bot
        self._render_pool = RenderPool()
        self._sender = sending.Sender()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._unsaved: dict[int, Posting] = {}

    async def show(
        self, table_id: int, request: Request | None = None, *, afresh: bool = False, redraw: bool = False
    ) -> None:
        """Bring the table's message and reminder up to date.

        `request` is the click or command that asks for it. `afresh` posts a new message and takes the old
        one away, and `redraw` edits one that is thought to be up to date.

        One edit is in flight for each table, and those who wait for it read the state anew: the newest wins.
        """
        lock = self._locks.setdefault(table_id, asyncio.Lock())
        if request and lock.locked():
            await request.acknowledge()
        async with lock:
            await self._render_pool.give_way()
            snapshot = await snapshots.load(self._bot.database, table_id)
            snapshot = replace(snapshot, posting=self._unsaved.get(table_id, snapshot.posting))
            table, posting = snapshot.table, snapshot.posting
            channel = self._bot.get_partial_messageable(table.channel)
            is_wrong = afresh or redraw or snapshot.lags or posting.failures
            if is_wrong or (not posting.idle and self.placements.is_buried(table.channel, posting.message)):
                try:
                    posting = await self._publish(channel, snapshot, request, afresh)
                except (*FAILURES, RefusalError) as error:
                    _log.warning("server=%s table=%s action=show failed: %r", table.server, table.id, error)
                    # A board that only could not move down is still right where it is.
                    posting = _failed(posting, error, request) if is_wrong else replace(posting, idle=True)
            if request:
                await request.acknowledge()
            posting = await reminders.send_or_clear(channel, snapshot, posting)
            if wakes.is_given_up(posting, now()):
                return await self._give_up(table_id, posting)
            await self._note(table, posting)
            if not posting.failures:
                await self._clear_away(channel, snapshot, posting, request)
        if request:
            _ = request.language
            with suppress(*FAILURES):
                if posting.failures:
                    await request.tell(
                        _("That is saved, but I could not show the table. Nobody's time runs until I can.")
                    )
                else:
                    await self._sender.advise(channel, request)
        return None

    def is_showing(self, table_id: int) -> bool:
        lock = self._locks.get(table_id)
        return lock is not None and lock.locked()

    async def give_up(self, table_id: int) -> None:
        """For a table whose channel is gone for good. No more attempts are made to show it."""
        async with self._locks.setdefault(table_id, asyncio.Lock()):
            posting = (await snapshots.load(self._bot.database, table_id)).posting
            await self._give_up(table_id, replace(posting, failures=1, failing_since=_LONG_AGO))

    async def _give_up(self, table_id: int, posting: Posting) -> None:
        table = await self._bot.tables.abandon(table_id)
        self.placements.forget(table.channel, posting.message)
        await self._note(table, posting)

    async def _publish(
        self, channel: discord.PartialMessageable, snapshot: Snapshot, request: Request | None, afresh: bool
    ) -> Posting:
        table, posting = snapshot.table, snapshot.posting
        content = await compose(language(snapshot.language), self._bot.database, snapshot, self._render_pool)
        board = sending.clicked_board(request, table.id)
        message = await self._sender.send(
            channel,
            content,
            request,
            over=None if afresh or self._should_move(snapshot) else posting.message,
            clicked=board is not None and board.id == posting.message,
        )
        if message != posting.message or not table.is_open:
            self.placements.forget(table.channel, posting.message)
        if table.is_open:
            self.placements.place(table.channel, message, table.id)
        return Posting(
            message, table.version, ping=posting.ping, pinged=posting.pinged, idle=not snapshot.lags
        )

    def _should_move(self, snapshot: Snapshot) -> bool:
        table, posting = snapshot.table, snapshot.posting
        if not posting.message or snapshot.is_reversed or not (table.is_open or table.game):
            return False
        # Whatever refused an edit, such as the cap on old messages, may well allow a new message.
        is_buried = self.placements.is_buried(table.channel, posting.message)
        return bool(posting.failures) or is_old(posting.message, now()) or is_buried

    async def _clear_away(
        self,
        channel: discord.PartialMessageable,
        snapshot: Snapshot,
        posting: Posting,
        request: Request | None,
    ) -> None:
        """Delete the board that was replaced, and any other of this table's that was clicked."""
        board = sending.clicked_board(request, snapshot.table.id)
        strays = {snapshot.posting.message, board.id if board else None} - {None, posting.message}
        if not self._sender.is_refused_in(channel):
            for stray in filter(None, strays):
                await sending.delete(channel, stray)
        elif request and board and board.id in strays and request.can_edit:
            with suppress(*FAILURES):
                await request.delete_clicked()

    async def _note(self, table: Table, posting: Posting) -> None:
        """The change itself is saved, so a full disk is no reason to say otherwise, or to post it twice."""
        try:
            await self._bot.tables.note_posting(table, posting)
            self._unsaved.pop(table.id, None)
        except StorageError as error:
            log_failure(f"server={table.server} table={table.id} action=note", error)
            self._unsaved[table.id] = posting


def _failed(posting: Posting, error: Exception, request: Request | None) -> Posting:
    """A click shows that someone is still there, and does not make the next retry any later."""
    if getattr(error, "code", 0) == _UNKNOWN_CHANNEL:
        return replace(posting, failures=1, failing_since=_LONG_AGO)
    least = _FAILURES_FOR_FORBIDDEN if isinstance(error, discord.Forbidden) else 1
    since = now() if request or posting.failing_since is None else posting.failing_since
    return replace(posting, failures=max(posting.failures + (not request), least), failing_since=since)
