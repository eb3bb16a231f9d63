"""Erasing a member. Their entries stay, under an account that leads to nobody, so the ledger balances."""

from bot.db import scrubbing
from bot.db.database import Reader, Transaction
from bot.economy import ledger
from bot.economy.ledger import MAX_AMOUNT, Reason, Transfer
from bot.members import tombstones
from bot.members.accounts import Visitor
from bot.members.tombstones import Trace
from bot.privacy import mentions


async def accounts_of(reader: Reader, user: int, server: int | None) -> list[int]:
    """Someone's account in one server, or their accounts in all."""
    rows = await reader.all(
        "SELECT account FROM members"
        " WHERE user = ?1 AND server IN (SELECT id FROM servers WHERE ?2 IS NULL OR id = ?2)",
        (user, server),
    )
    return [row["account"] for row in rows]


async def request(tx: Transaction, account: int) -> None:
    await tx.run("UPDATE members SET erasing = 1 WHERE account = ?", (account,))


async def waiting(reader: Reader) -> dict[int, Visitor]:
    """Those who have asked and are not yet erased, by account."""
    rows = await reader.all("SELECT account, server, user, name FROM members WHERE erasing")
    return {account: Visitor(*who) for account, *who in rows}


async def erase(tx: Transaction, account: int, now: float) -> bool:
    """False, with nothing changed, while the member has a seat at an open table."""
    if await tx.one(
        "SELECT 1 FROM seats JOIN tables ON id = table_id"
        " WHERE account = ? AND phase IN ('lobby', 'playing')",
        (account,),
    ):
        return False
    member = await tx.one("DELETE FROM members WHERE account = ? RETURNING *", (account,))
    if member is None:
        return True
    server = member["server"]
    house, beans = await ledger.house(tx, server), (await ledger.balance(tx, account)).free
    for left in range(beans, 0, -MAX_AMOUNT):
        transfer = Transfer(
            f"erasure:{account}:{left}", account, house, min(left, MAX_AMOUNT), Reason.ERASURE
        )
        await ledger.post(tx, server, transfer, now)
    await tx.run("UPDATE accounts SET kind = 'former' WHERE id = ?", (account,))
    await tx.run("DELETE FROM winnings WHERE account = ?", (account,))
    await tombstones.leave(tx, server, member["user"], Trace(member["frozen"], member["claimed"]))
    await scrubbing.call_for(tx, "members")
    mention = mentions.pattern_for(member["user"], member["name"])
    await mentions.clear_reasons(tx, server, account, mention)
    await mentions.clear_battlefields(tx, account, mention)
    await mentions.clear_sight_forms(tx, server, mention)
    return True
