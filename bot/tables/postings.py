"""Tables as a message needs them, and when the clock must look at one again."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.db.database import Reader
from bot.members import accounts
from bot.members.accounts import Member
from bot.tables.deadlines import clock
from bot.tables.model import Autopilot, Table
from bot.tables.records import record
from bot.tables.refusals import RefusedError, Why
from bot.tables.storage import codec, rows
from bot.tables.storage.rows import Posting

MAX_FAILURES = 12
"""The wait doubles each time, so a table is given up after about six hours."""


@dataclass(frozen=True)
class Snapshot:
    table: Table
    posting: Posting
    members: Mapping[int, Member]

    @property
    def lags(self) -> bool:
        return self.posting.shown < self.table.version

    def has_quit(self, user: int) -> bool:
        quitters = {seat.account for seat in self.table.seats if seat.autopilot is Autopilot.QUIT}
        return any(member.user == user and member.account in quitters for member in self.members.values())


async def load(reader: Reader, table_id: int, server: int | None) -> tuple[Table, bytes, Posting]:
    """The table, its secret and its posting. Given a server, other servers' tables do not exist."""
    row = await rows.load(reader, table_id)
    if row is None:
        raise RefusedError(Why.NO_SUCH_TABLE)
    table = codec.decode(row.data)
    if server not in (None, table.server):
        raise RefusedError(Why.NO_SUCH_TABLE)
    return table, row.secret, row.posting


async def snapshot(reader: Reader, table_id: int, server: int | None = None) -> Snapshot:
    table, _secret, posting = await load(reader, table_id, server)
    return Snapshot(table, posting, await accounts.by_account(reader, table.accounts))


def reminder_is_due(table: Table, posting: Posting, now: float) -> bool:
    at = _next_reminder(table, posting)
    return at is not None and at <= now


def next_wake(table: Table, posting: Posting, now: float) -> float | None:
    if posting.failures >= MAX_FAILURES and not table.is_open:
        return None
    if posting.failures:
        return now + 2.5 * (1 << min(posting.failures, MAX_FAILURES))
    return (_next_reminder(table, posting) or table.clock.deadline) if table.clock else None


async def record_of(reader: Reader, finished: Snapshot) -> record.Record:
    table = finished.table
    game, terms = table.started_game, table.terms
    names = {member.account: member.name for member in finished.members.values()}
    return record.Record(
        format=1,
        table=table.id,
        commitment=game.commitment,
        secret=game.secret,
        mode=terms.mode,
        ending=terms.ending,
        items=terms.items,
        planes=terms.planes,
        stake=table.stake,
        players=[
            record.Player(
                colour=record.key_of(seat.colour),
                name=names.get(seat.account or 0),
                pilot=seat.pilot,
                multiplier=seat.multiplier,
            )
            for seat in table.seats
        ],
        first=record.key_of(game.first),
        winners=[record.key_of(colour) for colour in game.state.winners],
        steps=await rows.steps(reader, table.id),
    )


def _next_reminder(table: Table, posting: Posting) -> float | None:
    return None if table.game and posting.pinged == table.game.decision else clock.reminder_time(table)
