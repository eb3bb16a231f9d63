"""Opening an account with its starting beans, and the beans that a member can claim once a UTC day."""

from bot.db.operations import Reader, Transaction, transaction
from bot.db.schema import MEMBERS
from bot.economy import ledger, ratings
from bot.economy.ledger import Reason, Transfer
from bot.economy.refusals import BeansCause
from bot.members import accounts, servers, tombstones
from bot.members.accounts import Member, Visitor
from bot.members.calendar import day_of, next_midnight
from bot.members.tombstones import Tombstone
from bot.refusal import RefusalError


def on_opening(reader: Reader, server: int, user: int) -> tuple[int, Tombstone]:
    """The beans that an account would open with, and what it would take over from before an erasure."""
    past = tombstones.find(reader, server, user) or Tombstone()
    has_none = past.granted or server == servers.OUTSIDE
    return 0 if has_none else servers.settings(reader, server).starting_beans, past


def enrol(tx: Transaction, visitor: Visitor, now: float) -> Member:
    """The account of someone who is themselves doing what needs one. It is opened if need be."""
    server, user = visitor.server, visitor.user
    if member := accounts.find(tx, server, user):
        return member
    servers.register(tx, server)
    beans, past = on_opening(tx, server, user)
    account = ledger.open_account(tx, server, "member")
    tombstones.remove(tx, server, user)
    tx.insert(MEMBERS, account=account, **vars(visitor), frozen=past.frozen, claimed=past.claimed)
    ratings.resume(tx, server, account, past)
    if beans:
        grant = Transfer(f"start:{account}", ledger.house(tx, server), account, beans, Reason.START)
        ledger.post(tx, server, grant, now)
    return Member(account, user, visitor.name, frozen=past.frozen)


def enrol_other(tx: Transaction, visitor: Visitor, now: float) -> Member | None:
    """The account that another member's gift or correction needs. None for someone who has been erased."""
    return None if tombstones.find(tx, visitor.server, visitor.user) else enrol(tx, visitor, now)


@transaction
def claim_daily(tx: Transaction, visitor: Visitor, now: float) -> tuple[int, int]:
    """The beans claimed, and all that the member then has."""
    server, today = visitor.server, day_of(now)
    member = enrol(tx, visitor, now)
    account, beans = member.account, servers.settings(tx, server).daily_beans
    if not beans:
        raise RefusalError(BeansCause.DAILY_IS_OFF)
    if member.frozen:
        raise RefusalError(BeansCause.FROZEN)
    if not tx.run(
        MEMBERS.update().filter_by(account=account).where(MEMBERS.c.claimed < today), claimed=today
    ):
        raise RefusalError(BeansCause.ALREADY_CLAIMED, due=str(next_midnight(now)))
    grant = Transfer(f"daily:{account}:{today}", ledger.house(tx, server), account, beans, Reason.DAILY)
    ledger.post(tx, server, grant, now)
    return beans, ledger.balance(tx, account).total
