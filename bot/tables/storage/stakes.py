"""A table's beans: holds, item payments, the payout, and refunds."""

from bot.db.database import Reader, Transaction
from bot.economy import ledger
from bot.economy.ledger import NotEnoughBeansError, Reason, Transfer
from bot.games.flying import Item, Standing, item_price, payments, worst_loss
from bot.members.eligibility import Bar, bars
from bot.tables.model import Seat, Table
from bot.tables.refusals import RefusedError, Why
from bot.tables.storage import rows


def hold_for(table: Table, seat: Seat) -> int:
    """The seat's worst possible loss. Opponents yet to join count as ×1."""
    terms = table.terms
    teams = terms.mode.has_teams
    opponents = [s.multiplier for s in table.seats if (s.team != seat.team if teams else s is not seat)]
    opponents = sorted([*opponents, 1, 1], reverse=True)[:2]
    return worst_loss(terms.planes, table.stake, seat.multiplier, opponents, teams=teams)


def standings(table: Table) -> list[Standing]:
    """In the order of the seats."""
    state = table.started_game.state
    return [
        Standing(s.multiplier, state.planes_left(s.colour), s.colour in state.winners) for s in table.seats
    ]


async def hindrances(reader: Reader, table: Table, now: float) -> dict[int, Bar | int]:
    """The accounts that cannot put up their hold: why they are barred, or how many beans they lack."""
    if not table.stake:
        return {}
    lacking = {
        seat.account: hold_for(table, seat) - (await ledger.balance(reader, seat.account)).free
        for seat in table.seats
        if seat.account
    }
    barred = await bars(reader, table.server, table.accounts, now)
    return {**{account: beans for account, beans in lacking.items() if beans > 0}, **barred}


async def hold(tx: Transaction, table: Table, now: float) -> None:
    if not table.stake:
        return
    pot = await ledger.open_account(tx, table.server, "hold")
    await rows.set_hold(tx, table.id, pot)
    for seat in table.seats:
        if seat.account:
            key = f"hold:{table.id}:{seat.account}"
            transfer = Transfer(key, seat.account, pot, hold_for(table, seat), Reason.HOLD, table.id)
            await ledger.post(tx, table.server, transfer, now)


async def charge(tx: Transaction, table: Table, item: Item, now: float) -> None:
    """Take an item's price from the player in turn."""
    buyer = table.seat_in_turn.account
    assert buyer is not None
    if price := item_price(item, table.stake):
        key = f"item:{table.id}:{table.started_game.decision}"
        transfer = Transfer(key, buyer, await ledger.house(tx, table.server), price, Reason.ITEM, table.id)
        try:
            await ledger.post(tx, table.server, transfer, now)
        except NotEnoughBeansError as error:
            raise RefusedError(Why.NOT_ENOUGH_BEANS, error.lacking) from None


async def pay_out(tx: Transaction, table: Table, now: float) -> None:
    """Free the holds, then pay pair by pair, so that the ledger shows who lost to whom."""
    await _send_back(tx, table, Reason.HOLD, Reason.RELEASE, now)
    house = await ledger.house(tx, table.server)
    for payment in payments(table.stake, standings(table)):
        loser, winner = (table.seats[place].account or house for place in (payment.loser, payment.winner))
        if payment.beans and loser != winner:
            key = f"payout:{table.id}:{payment.loser}:{payment.winner}"
            transfer = Transfer(key, loser, winner, payment.beans, Reason.PAYOUT, table.id)
            await ledger.post(tx, table.server, transfer, now)


async def refund(tx: Transaction, table: Table, now: float) -> None:
    await _send_back(tx, table, Reason.HOLD, Reason.RELEASE, now)
    await _send_back(tx, table, Reason.ITEM, Reason.REFUND, now)


async def _send_back(tx: Transaction, table: Table, paid_as: Reason, reason: Reason, now: float) -> None:
    for paid in await ledger.of_table(tx, table.id, paid_as):
        back = Transfer(f"{reason}:{paid.key}", paid.target, paid.source, paid.amount, reason, table.id)
        await ledger.post(tx, table.server, back, now)
