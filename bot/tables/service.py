"""The service where the tables stand. Every change to one passes through here, under that table's lock."""

import asyncio
import logging
import random
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakValueDictionary

from bot.db.database import Database, Transaction
from bot.db.errors import StorageError
from bot.economy.ledger import NotEnoughBeansError
from bot.games.flying import SECRET_BYTES, Action, Item
from bot.members import accounts
from bot.members.accounts import Visitor
from bot.members.servers import ServerSettings
from bot.tables import controls, lobby, postings
from bot.tables.deadlines import clock
from bot.tables.deadlines.alarm import Alarm, Outages
from bot.tables.model import Closure, Phase, Seat, Table, Terms
from bot.tables.refusals import RefusedError, Why
from bot.tables.run import Run
from bot.tables.storage import codec, rows, saving, stakes
from bot.tables.storage.rows import Place, Posting

Edit = Callable[[Table, int], Table]
"""Takes a table and the account that asks, and gives the table afterwards or refuses."""

_log = logging.getLogger(__name__)

_NOBODY = 0
_PHASE_CHANGES = {Phase.PLAYING: "start", Phase.FINISHED: "finish", Phase.CLOSED: "close"}


@dataclass(frozen=True)
class _Held:
    """A table as it stood when its lock was taken."""

    table: Table
    secret: bytes
    posting: Posting


class TableService:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self.rng: random.Random = random.SystemRandom()
        """Draws secrets, colours and the first player."""
        self._database = database
        self._now = now
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.outages = Outages()
        self.alarm = Alarm(self.outages)

    async def open(self, visitor: Visitor, channel: int, terms: Terms) -> Table:
        """A new lobby, with its maker in the first seat."""

        async def work(tx: Transaction) -> Table:
            maker = await accounts.enrol(tx, visitor, self._now())
            return await self._create(tx, Table(0, visitor.server, channel, terms, (Seat(maker.account),)))

        return await self._write(work)

    async def change(self, table_id: int, visitor: Visitor, edit: Edit, *, enrol: bool = False) -> Table:
        """Apply a change from `lobby` or `controls`. Only joining opens an account for a newcomer."""
        async with self._holding(table_id, visitor.server) as held:
            account = await self._account(visitor, enrol=enrol)
            return await self._commit(held, Run(edit(held.table, account), held.secret))

    async def decide(self, table_id: int, visitor: Visitor, decision: int, action: Action | Item) -> Table:
        """Take the player's action. Given a bare item, only check that they could buy it."""
        async with self._holding(table_id, visitor.server) as held:
            account = await self._account(visitor)
            run = Run(controls.take_controls(held.table, account), held.secret)
            try:
                controls.check_decision(run.table, account, decision, action)
            except RefusedError:
                if run.table is held.table:
                    raise
                await self._commit(held, run)
                raise RefusedError(Why.BACK_FROM_AUTOPILOT) from None
            if not isinstance(action, Item):
                run.take(action)
            return await self._commit(held, run)

    async def rematch(self, table_id: int, visitor: Visitor, settings: ServerSettings) -> Table:
        """Be ready at the finished table's next lobby, opening it if there is none."""
        async with self._holding(table_id, visitor.server) as held:
            old, account = held.table, await self._account(visitor)
            if (seat := old.seat_of(account)) is None:
                raise RefusedError(Why.NOT_SEATED)
            if old.phase is not Phase.FINISHED:
                raise RefusedError(Why.STALE)
            if old.rematch and (await postings.snapshot(self._database.by_key, old.rematch)).table.is_open:
                return await self.change(old.rematch, visitor, partial(lobby.ready_again, old_seat=seat))
            present = await accounts.by_account(self._database.by_key, old.accounts)
            stake = min(old.terms.stake, settings.max_stake)
            terms = replace(old.terms, stake=stake, house_stake=settings.default_stake)

            async def work(tx: Transaction) -> Table:
                new = await self._create(tx, lobby.rematch(old, account, present, terms))
                await rows.save_data(tx, old.id, codec.encode(replace(old, rematch=new.id)))
                return new

            new = await self._write(work)
        # With only computers to wait for, it starts at once.
        return await self.change(new.id, visitor, lambda table, _account: table)

    async def close(self, table_id: int, server: int, why: Closure) -> Table:
        """Cancel a lobby or a game, and return its holds and item payments."""
        async with self._holding(table_id, server) as held:
            if not held.table.is_open:
                raise RefusedError(Why.OVER)
            return await self._close(held, why)

    async def note_posting(self, table: Table, posting: Posting) -> None:
        """Remember what Discord now shows of the table, and when to look at it again."""
        wake = postings.next_wake(table, posting, self._now())
        await self._database.write_by_key(
            lambda tx: rows.save_posting(tx, table.id, posting, table.version, wake)
        )
        self.alarm.ring_by(wake and max(wake, self._now()))

    async def due(self) -> list[Place]:
        """The tables to `expire` now. The alarm is set for the one after them."""
        now = self._now()
        self.alarm.ring_by(await rows.first_wake_after(self._database.by_key, now))
        return await rows.due(self._database.reader, now)

    async def expire(self, table_id: int) -> None:
        """Do what the table's deadline calls for, if it has passed."""
        async with self._holding(table_id) as held:
            table, now = held.table, self._now()
            if table.clock is None:
                return
            if held.posting.failures >= postings.MAX_FAILURES:
                await self._close(held, Closure.UNREACHABLE)
            elif held.posting.shown < table.clock.version:
                await self._save(table, Run(clock.restarted(table, now), held.secret))
            elif now < table.clock.deadline:
                return
            elif lost := self.outages.lost_since(table.clock.started):
                await self._save(table, Run(clock.restarted(table, now, lost), held.secret))
            elif table.phase is Phase.LOBBY:
                await self._close(held, Closure.IDLE)
            elif table.still_playing:
                await self._commit(held, Run(controls.time_out(table), held.secret))
            else:
                run = Run(table, held.secret)
                await run.carry_on(self.rng, wait_for_absent=False)
                await self._commit(held, run)

    @asynccontextmanager
    async def _holding(self, table_id: int, server: int | None = None) -> AsyncIterator[_Held]:
        async with self._locks.setdefault(table_id, asyncio.Lock()):
            yield _Held(*await postings.load(self._database.by_key, table_id, server))

    async def _account(self, visitor: Visitor, *, enrol: bool = False) -> int:
        member = await accounts.find(self._database.by_key, visitor.server, visitor.user)
        if member is None and not enrol:
            return _NOBODY
        if member is None or member.name != visitor.name:
            member = await self._database.write_by_key(lambda tx: accounts.enrol(tx, visitor, self._now()))
        return member.account

    async def _create(self, tx: Transaction, table: Table) -> Table:
        table_id = await rows.create(tx, table.server, table.channel, self.rng.randbytes(SECRET_BYTES))
        table, now = replace(table, id=table_id), self._now()
        return await saving.save(tx, table, clock.restarted(table, now), (), now)

    async def _commit(self, held: _Held, run: Run) -> Table:
        """Start the game if it can start, play on until a person has to decide, and store the result."""
        if lobby.can_start(run.table) and not await stakes.hindrances(
            self._database.by_key, run.table, self._now()
        ):
            # The beans may have been spent since that look, and then the lobby stays as it is.
            with suppress(NotEnoughBeansError):
                return await self._commit(held, Run(await self._started(run.table, held.secret), held.secret))
        if run.table is held.table:
            return held.table
        await run.carry_on(self.rng)
        run.table = clock.with_new_deadline(held.table, run.table, self._now())
        return await self._save(held.table, run)

    async def _started(self, table: Table, secret: bytes) -> Table:
        people = await accounts.by_account(self._database.by_key, table.accounts)
        rolling = {member.account for member in people.values() if member.auto_roll}
        seats = tuple(replace(seat, auto_roll=seat.account in rolling) for seat in table.seats)
        return lobby.start(replace(table, seats=seats), secret, self.rng)

    async def _close(self, held: _Held, why: Closure) -> Table:
        game = held.table.game and replace(held.table.game, secret=held.secret.hex())
        closed = replace(held.table, phase=Phase.CLOSED, closure=why, game=game)
        return await self._commit(held, Run(closed, held.secret))

    async def _save(self, before: Table, run: Run) -> Table:
        after = await self._write(lambda tx: saving.save(tx, before, run.table, run.steps, self._now()))
        if after.phase is not before.phase:
            why = f" why={after.closure}" if after.closure else ""
            _log.info(
                "server=%s table=%s action=%s%s", after.server, after.id, _PHASE_CHANGES[after.phase], why
            )
        return after

    async def _write(self, work: Callable[[Transaction], Awaitable[Table]]) -> Table:
        began = self._now()
        try:
            table = await self._database.write_by_key(work)
        except StorageError:
            self.outages.add(began, self._now() + 1)
            raise
        self.alarm.ring_by(self._now() + saving.SECONDS_TO_SHOW)
        return table
