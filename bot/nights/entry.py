"""Joining a night and leaving it."""

from sqlalchemy import select

from bot.db.operations import Transaction, transaction
from bot.db.schema import ENTRANTS, NIGHTS
from bot.economy import gifts, grants
from bot.members import accounts
from bot.members.accounts import Visitor
from bot.nights import rows, seating
from bot.nights.model import MOST_PLAYERS, Night, Stage, Status
from bot.nights.refusals import NightCause
from bot.nights.rows import Snapshot
from bot.refusal import RefusalError
from bot.tables.refusals import TableCause
from bot.tables.storage.rows import wake_night
from bot.text.beans import beans


@transaction
def join(tx: Transaction, night_id: int, visitor: Visitor, now: float) -> Night:
    """For the next round and all after it."""
    seen = rows.load_open(tx, night_id, visitor.server)
    night, member = seen.night, grants.enrol(tx, visitor, now)
    account, entrant = member.account, seen.entrants.get(member.account)
    if entrant and entrant.status is Status.REMOVED:
        raise RefusalError(NightCause.REMOVED)
    if not night.has_rounds_to_come:
        raise RefusalError(NightCause.NO_ROUND_TO_COME)
    if member.erasing:
        raise RefusalError(TableCause.BEING_ERASED)
    if entrant and entrant.status is Status.IN:
        # During a game it still shows that they are awake.
        if night.stage is not Stage.ROUND or entrant.joined_in == night.round:
            raise RefusalError(NightCause.ALREADY_IN)
    else:
        _check_can_enter(tx, seen, account, now)
    entry = {"status": Status.IN, "joined_in": night.round}
    if entrant:
        tx.run(ENTRANTS.update().filter_by(night=night_id, account=account), **entry)
    else:
        tx.insert(ENTRANTS, night=night_id, account=account, joined=now, **entry)
    wake_night(tx, night_id, now)
    return night


@transaction
def leave(tx: Transaction, night_id: int, visitor: Visitor, now: float) -> bool:
    """Their points stay. Says whether they have a game under way, which goes on."""
    seen = rows.load_open(tx, night_id, visitor.server)
    account = accounts.account_of(tx, visitor.server, visitor.user)
    if account not in seen.having(Status.IN, Status.ABSENT, Status.CANNOT_STAKE):
        raise RefusalError(NightCause.NOT_IN)
    withdraw(tx, seen, account, now)
    return seen.open_game_of(account) is not None


def withdraw(tx: Transaction, seen: Snapshot, account: int, now: float) -> None:
    """Someone who has not played leaves no row."""
    rows.set_status(tx, seen.night.id, account, Status.LEFT, now)
    if not any(account in game.accounts for game in seen.games):
        tx.run(ENTRANTS.delete().filter_by(night=seen.night.id, account=account))


def forget(tx: Transaction, server: int, account: int, now: float) -> None:
    """For an erasure: leave every open night, and have each drawn again without the name."""
    for night_id in tx.column(select(NIGHTS.c.id).filter_by(server=server).where(rows.IS_OPEN)):
        seen = rows.load(tx, night_id)
        if account in seen.having(*set(Status) - {Status.REMOVED}):
            withdraw(tx, seen, account, now)
        elif account in (seen.night.organiser, *seen.entrants):
            wake_night(tx, night_id, now)


def _check_can_enter(tx: Transaction, seen: Snapshot, account: int, now: float) -> None:
    if len(seen.having(Status.IN)) >= MOST_PLAYERS:
        raise RefusalError(NightCause.FULL, most=MOST_PLAYERS)
    if lacking := seating.hindrances(tx, seen.night, [account], now).get(account):
        gifts.check_not_barred(tx, seen.night.server, account, now)
        assert isinstance(lacking, int)
        raise RefusalError(NightCause.LACKS_BEANS, beans=lambda _: beans(_, lacking))
