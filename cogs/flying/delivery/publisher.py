"""Keeps each table's message showing its newest state. The database is the truth, and this is the view."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.db.errors import StorageError
from bot.tables import postings
from bot.tables.model import Closure, Table
from bot.tables.postings import Snapshot
from bot.tables.refusals import RefusedError
from bot.tables.storage.rows import Posting
from bot.text.languages import Language
from cogs.core.bot import Bot, Interaction, member_language, now
from cogs.core.calls import FAILURES
from cogs.core.permissions import missing_permissions
from cogs.core.refusals import log_failure
from cogs.core.responder import Answer
from cogs.flying.delivery import reminders, sending
from cogs.flying.delivery.placement import Boards, is_old
from cogs.flying.delivery.render_pool import RenderPool
from cogs.flying.views.message import compose

_log = logging.getLogger(__name__)

_UNKNOWN_CHANNEL = 10003
# A 403 counts as this many failures, so that the first retry is minutes away.
_FAILURES_FOR_FORBIDDEN = 6


class Publisher:
    def __init__(self, bot: Bot) -> None:
        self.boards = Boards()
        self._bot = bot
        self._render_pool = RenderPool()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._unsaved: dict[int, Posting] = {}

    async def show(
        self,
        table_id: int,
        answer: Answer | None = None,
        *,
        afresh: bool = False,
        redraw: bool = False,
        by_the_clock: bool = False,
    ) -> None:
        """Bring the table's message and reminder up to date.

        `answer` is a click on that message, or a command that the message is to answer. `afresh` posts a
        new message and takes the old one away, and `redraw` edits one that is thought to be up to date.
        Only failures `by_the_clock` count towards giving up, so that clicking cannot get a game cancelled.

        One edit is in flight for each table, and those who wait for it read the state anew: the newest wins.
        """
        lock = self._locks.setdefault(table_id, asyncio.Lock())
        if answer and lock.locked():
            await answer.defer()
        async with lock:
            await self._render_pool.give_way()
            snapshot = await postings.snapshot(self._bot.database.by_key, table_id)
            if table_id in self._unsaved:
                snapshot = replace(snapshot, posting=self._unsaved[table_id])
            table, posting = snapshot.table, snapshot.posting
            channel = self._bot.get_partial_messageable(table.channel)
            _ = await self._bot.server_language(table.server)
            is_out_of_date = redraw or snapshot.lags or posting.failures
            if afresh or is_out_of_date or self.boards.must_move(table.channel, posting.message):
                try:
                    posting = await self._publish(_, channel, snapshot, answer, afresh)
                except FAILURES as error:
                    posting = await self._failed(snapshot, error, counts=by_the_clock)
            if answer:
                await answer.defer()
            posting = await reminders.tend(_, channel, snapshot, posting)
            await self._note(table, posting)
            if not posting.failures:
                for stray in {snapshot.posting.message, answer.clicked if answer else None}:
                    if stray and stray != posting.message:
                        await sending.delete(channel, stray)
        if answer and posting.failures:
            _ = member_language(answer.interaction)
            with suppress(*FAILURES):
                await answer.tell(
                    _("That is saved, but I could not show the table. Nobody's time runs until I can.")
                )

    def is_showing(self, table_id: int) -> bool:
        lock = self._locks.get(table_id)
        return lock is not None and lock.locked()

    async def give_up(self, table_id: int, server: int) -> None:
        """Cancel a table whose channel is gone for good, and make no more attempts to show it."""
        with suppress(RefusedError):
            await self._bot.tables.close(table_id, server, Closure.UNREACHABLE)
        snapshot = await postings.snapshot(self._bot.database.by_key, table_id)
        self.boards.forget(snapshot.table.channel, snapshot.posting.message)
        posting = replace(snapshot.posting, failures=postings.MAX_FAILURES)
        await self._bot.tables.note_posting(snapshot.table, posting)

    async def _publish(
        self,
        _: Language,
        channel: discord.PartialMessageable,
        snapshot: Snapshot,
        answer: Answer | None,
        afresh: bool,
    ) -> Posting:
        table, posting = snapshot.table, snapshot.posting
        content = await compose(_, self._bot.database.by_key, snapshot, self._render_pool)
        if posting.message and not afresh and self._can_stay(snapshot, posting.message, answer):
            message = await sending.edit(channel, posting.message, content, answer)
        else:
            message = await sending.post(channel, content, answer)
        if message != posting.message or not table.is_open:
            self.boards.forget(table.channel, posting.message)
        if table.is_open:
            self.boards.place(table.channel, message, table.id, has_news=snapshot.lags)
        return replace(posting, message=message, shown=table.version, failures=0)

    def _can_stay(self, snapshot: Snapshot, message: int, answer: Answer | None) -> bool:
        table = snapshot.table
        if not table.is_open and not table.game:
            return True
        # Whatever refused an edit, such as the cap on old messages, may well allow a new message.
        if (
            snapshot.posting.failures
            or is_old(message, now())
            or self.boards.is_buried(table.channel, message)
        ):
            # A click's answer needs no permission, so a game can go on where a new board is not allowed.
            return answer is not None and answer.clicked == message and _may_not_post(answer.interaction)
        return True

    async def _note(self, table: Table, posting: Posting) -> None:
        """The change itself is saved, so a full disk is no reason to say otherwise, or to post it twice."""
        try:
            await self._bot.tables.note_posting(table, posting)
            self._unsaved.pop(table.id, None)
        except StorageError as error:
            log_failure(f"server={table.server} table={table.id} action=note", error)
            self._unsaved[table.id] = posting

    async def _failed(self, snapshot: Snapshot, error: Exception, *, counts: bool) -> Posting:
        table, posting = snapshot.table, snapshot.posting
        _log.warning("server=%s table=%s action=show failed: %r", table.server, table.id, error)
        if getattr(error, "code", 0) == _UNKNOWN_CHANNEL:
            await self.give_up(table.id, table.server)
            return replace(posting, failures=postings.MAX_FAILURES)
        least = _FAILURES_FOR_FORBIDDEN if isinstance(error, discord.Forbidden) else 1
        return replace(posting, failures=max(posting.failures + counts, least))


def _may_not_post(interaction: Interaction) -> bool:
    return bool(missing_permissions(member_language(interaction), interaction))
