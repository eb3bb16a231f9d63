"""Gifts from one member to another."""

import secrets
from dataclasses import dataclass

from bot.db.database import Reader, Transaction
from bot.economy import ledger
from bot.economy.ledger import Reason, Transfer
from bot.economy.refusals import DeclinedError, No
from bot.members import accounts, eligibility, tombstones
from bot.members.accounts import Visitor
from bot.members.eligibility import Bar


@dataclass(frozen=True)
class Gift:
    giver: int
    receiver: int
    amount: int
    token: str
    """Tells this gift from another just like it, so that confirming twice gives once."""


async def offer(tx: Transaction, giver: Visitor, receiver: Visitor, amount: int, now: float) -> Gift:
    """A gift that could be made now. It opens the accounts that it needs, and moves nothing."""
    ledger.check_amount(amount)
    # Nobody else's gift should put an erased member's name back.
    if await tombstones.find(tx, receiver.server, receiver.user):
        raise DeclinedError(No.CANNOT_RECEIVE)
    source, target = await accounts.enrol(tx, giver, now), await accounts.enrol(tx, receiver, now)
    gift = Gift(source.account, target.account, amount, secrets.token_hex(8))
    await _check(tx, giver.server, gift, now)
    return gift


async def give(tx: Transaction, server: int, gift: Gift, now: float) -> None:
    if await was_given(tx, server, gift.token):
        raise DeclinedError(No.ALREADY_DONE)
    await _check(tx, server, gift, now)
    transfer = Transfer(f"gift:{gift.token}", gift.giver, gift.receiver, gift.amount, Reason.GIFT)
    await ledger.post(tx, server, transfer, now)


async def was_given(reader: Reader, server: int, token: str) -> bool:
    return await ledger.is_posted(reader, server, f"gift:{token}")


async def _check(reader: Reader, server: int, gift: Gift, now: float) -> None:
    if gift.giver == gift.receiver:
        raise DeclinedError(No.TO_ONESELF)
    both = (gift.giver, gift.receiver)
    bars = await eligibility.bars(reader, server, both, now)
    if bar := bars.get(gift.giver):
        raise DeclinedError(No.FROZEN if bar is Bar.FROZEN else No.TOO_NEW)
    leaving = any(member.erasing for member in (await accounts.by_account(reader, [gift.receiver])).values())
    if bars or leaving or not await accounts.is_in(reader, server, gift.receiver):
        raise DeclinedError(No.CANNOT_RECEIVE)
    giveable = (await ledger.balance(reader, gift.giver)).giveable
    if gift.amount > giveable:
        raise DeclinedError(No.NOT_GIVEABLE, giveable)
