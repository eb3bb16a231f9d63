"""The grant that a member can claim once a UTC day."""

from bot.db.database import Transaction
from bot.economy import ledger
from bot.economy.ledger import Reason, Transfer
from bot.economy.refusals import DeclinedError, No
from bot.members import accounts, servers
from bot.members.accounts import Visitor
from bot.members.calendar import day_of


async def claim(tx: Transaction, visitor: Visitor, now: float) -> Transfer:
    server, today = visitor.server, day_of(now)
    member = await accounts.enrol(tx, visitor, now)
    beans = (await servers.settings(tx, server)).daily_beans
    if not beans:
        raise DeclinedError(No.DAILY_IS_OFF)
    if member.frozen:
        raise DeclinedError(No.FROZEN)
    if not await tx.value(
        "UPDATE members SET claimed = ? WHERE account = ? AND claimed < ? RETURNING 1",
        (today, member.account, today),
    ):
        raise DeclinedError(No.ALREADY_CLAIMED)
    house = await ledger.house(tx, server)
    grant = Transfer(f"daily:{member.account}:{today}", house, member.account, beans, Reason.DAILY)
    await ledger.post(tx, server, grant, now)
    return grant
