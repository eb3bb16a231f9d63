"""A night's prize: held from when its sign-up is posted, and then paid or returned."""

from sqlalchemy import select

from bot.db.operations import Transaction
from bot.db.schema import ENTRANTS, NIGHTS
from bot.economy import gifts, ledger
from bot.economy.ledger import Reason, Transfer
from bot.members import eligibility
from bot.nights.model import Night
from bot.nights.rows import Snapshot


def hold(tx: Transaction, night: Night, now: float) -> None:
    plan, server = night.plan, night.server
    if not plan.prize:
        return
    if not plan.is_house_prize:
        gifts.check_not_barred(tx, server, night.organiser, now)
        gifts.check_giveable(tx, night.organiser, plan.prize)
    source = ledger.house(tx, server) if plan.is_house_prize else night.organiser
    pot = ledger.open_account(tx, server, "hold")
    tx.run(NIGHTS.update().filter_by(id=night.id), hold=pot)
    ledger.post(
        tx, server, Transfer(f"prize-hold:{night.id}", source, pot, plan.prize, Reason.PRIZE_HOLD), now
    )


def settle(tx: Transaction, seen: Snapshot, now: float, *, pay: bool) -> None:
    """It goes back to its giver, who pays the winners, so that the ledger shows who gave it to whom.

    The house stands in for an organiser who has been erased, as it has their beans.
    """
    night, prize = seen.night, seen.night.plan.prize
    if not prize:
        return
    is_own = not night.plan.is_house_prize and night.organiser in seen.members
    giver = night.organiser if is_own else ledger.house(tx, night.server)
    pot = tx.value(select(NIGHTS.c.hold).filter_by(id=night.id))
    release = Transfer(f"prize-release:{night.id}", pot, giver, prize, Reason.PRIZE_RELEASE)
    ledger.post(tx, night.server, release, now)
    winners = _winners(tx, seen, now) if pay else []
    for place, winner in enumerate(winners):
        share = prize // len(winners) + (place < prize % len(winners))
        tx.run(ENTRANTS.update().filter_by(night=night.id, account=winner), prize=share)
        if share and winner != giver:
            ledger.post(
                tx,
                night.server,
                Transfer(f"prize:{night.id}:{place}", giver, winner, share, Reason.PRIZE),
                now,
            )


def _winners(tx: Transaction, seen: Snapshot, now: float) -> list[int]:
    """The best placed of those who have scored and can be given beans."""
    barred = eligibility.bars(tx, seen.night.server, seen.members, now)
    able = {account for account, member in seen.members.items() if not member.erasing} - set(barred)
    scorers = [standing for standing in seen.standings if standing.points and standing.account in able]
    return [standing.account for standing in scorers if standing.rank == scorers[0].rank]
