"""Storing a change to a table: its steps, its state, its deadline and its beans, in one transaction."""

from collections.abc import Sequence
from dataclasses import replace

from bot.db.database import Transaction
from bot.games.flying import Item, net_beans
from bot.members import accounts
from bot.tables.model import Phase, Table
from bot.tables.records.record import Step
from bot.tables.storage import codec, rows, stakes

# If whoever made the change has not shown it by then, the clock does.
SECONDS_TO_SHOW = 10


async def save(tx: Transaction, before: Table, after: Table, steps: Sequence[Step], now: float) -> Table:
    after = replace(after, version=before.version + 1)
    await rows.save(tx, after.id, after.phase, after.version, codec.encode(after), now + SECONDS_TO_SHOW)
    if before.version == 0 or set(before.accounts) != set(after.accounts):
        await rows.set_seats(tx, after.id, after.accounts)
    if after.game and not before.game:
        await stakes.hold(tx, after, now)
    if steps:
        first = after.started_game.decision - len(steps)
        await rows.add_steps(tx, after.id, first, [step.as_json() for step in steps])
        # Only people buy items, so only the first step of a run can be a purchase.
        if isinstance(steps[0].action, Item):
            await stakes.charge(tx, before, steps[0].action, now)
    if before.phase is Phase.PLAYING:
        for old, new in zip(before.seats, after.seats, strict=True):
            if new.account and new.auto_roll != old.auto_roll:
                await accounts.set_auto_roll(tx, new.account, new.auto_roll)
    if before.is_open and after.phase is Phase.FINISHED:
        await stakes.pay_out(tx, after, now)
        await _save_results(tx, after, now)
    elif before.is_open and after.phase is Phase.CLOSED:
        await stakes.refund(tx, after, now)
    return after


async def _save_results(tx: Transaction, table: Table, now: float) -> None:
    standings = stakes.standings(table)
    for seat, standing, beans in zip(table.seats, standings, net_beans(table.stake, standings), strict=True):
        if seat.account:
            enemies = table.terms.mode.enemies(seat.colour)
            ranked = any(other.account and other.colour in enemies for other in table.seats)
            result = rows.Result(seat.account, standing.won, ranked, seat.captures, beans)
            await rows.save_result(tx, table.id, result, now)
