"""Erasing a person. Their entries stay, under an account that leads to nobody, so the ledger balances."""

from contextlib import suppress

from sqlalchemy import select

from bot.db.database import Database
from bot.db.operations import Reader, Transaction, call_for_scrub, read
from bot.db.schema import ACCOUNTS, EDITORS, MEMBERS, PREVIEWS, WINNINGS
from bot.economy import ledger
from bot.economy.ledger import Reason, Transfer
from bot.members import accounts, tombstones
from bot.members.accounts import Member, Visitor
from bot.members.servers import MAX_AMOUNT
from bot.members.tombstones import Tombstone
from bot.privacy import holdings, typed_text
from bot.privacy.holdings import Mention
from bot.refusal import RefusalError
from bot.tables import lobby
from bot.tables.model import Phase
from bot.tables.service import TableService
from bot.tables.storage import rows


@read
def beans_at_stake(reader: Reader, user: int, server: int | None) -> int:
    """What an erasure in one server, or in all, would give up. Refuses if there is nothing to erase."""
    members = (accounts.find(reader, each, user) for each in holdings.find(reader, user, server))
    return sum(ledger.balance(reader, member.account).total for member in members if member)


@read
def waiting(reader: Reader, user: int | None = None, server: int | None = None) -> dict[int, Visitor]:
    """Those who have asked and are not yet erased, by account."""
    asked = {name: value for name, value in {"user": user, "server": server}.items() if value}
    query = (
        select(*MEMBERS.c["account", "server", "user", "name"]).where(MEMBERS.c.erasing).filter_by(**asked)
    )
    return {account: Visitor(*who) for account, *who in reader.all(query)}


async def request(database: Database, user: int, server: int | None, now: float) -> None:
    """Erase someone in one server, or in all. Where they have a seat it is left for `finish`."""
    found = await database.read(holdings.find, user, server)
    await database.transaction(lambda tx: [erase(tx, each, user, found[each], now) for each in found])


async def finish(database: Database, tables: TableService, now: float) -> tuple[list[int], bool]:
    """Erase those who wait and now can be. Gives the lobbies that they left, and whether all is done."""
    left, is_done = [], True
    for account, who in (await waiting(database)).items():
        for table in await rows.tables_of(database, account):
            if table.phase is Phase.LOBBY:
                with suppress(RefusalError):  # It has just started or closed.
                    left.append((await tables.change(table.id, who, lobby.leave)).id)
        if await rows.tables_of(database, account):
            is_done = False
        else:
            found = await database.read(holdings.mentions, who.user, who.server)
            is_done &= await database.transaction(erase, who.server, who.user, found.get(who.server, []), now)
    return left, await database.scrub() and is_done


def erase(tx: Transaction, server: int, user: int, mentions: list[Mention], now: float) -> bool:
    """False, with only the wish noted, while the member has a seat at an open table."""
    member, tombstone = accounts.find(tx, server, user), Tombstone()
    if member and rows.open_tables_of(tx, member.account):
        accounts.change(tx, server, member.account, erasing=True)
        return False
    if member:
        claimed = tx.value(MEMBERS.delete().filter_by(account=member.account).returning(MEMBERS.c.claimed))
        tx.outdate(server)
        tombstone = Tombstone(member.frozen, claimed, granted=True)
        _close_account(tx, server, member, now)
        typed_text.clear_reasons(tx, server, member.account)
        typed_text.clear_battlefields(tx, server, member)
    tombstones.leave(tx, server, user, tombstone)
    tx.run(EDITORS.delete().filter_by(editor=user, server=server))
    tx.run(PREVIEWS.delete().where(holdings.previews_of(server, user, member.account if member else 0)))
    call_for_scrub(tx, MEMBERS, EDITORS, PREVIEWS)
    typed_text.clear_checks(tx, server, user, member)
    typed_text.clear_mentions(tx, server, user, mentions)
    return True


def _close_account(tx: Transaction, server: int, member: Member, now: float) -> None:
    account, house = member.account, ledger.house(tx, server)
    for left in range(ledger.balance(tx, account).free, 0, -MAX_AMOUNT):
        key, beans = f"erasure:{account}:{left}", min(left, MAX_AMOUNT)
        ledger.post(tx, server, Transfer(key, account, house, beans, Reason.ERASURE), now)
    tx.run(ACCOUNTS.update().filter_by(id=account), kind="former")
    tx.run(WINNINGS.delete().filter_by(account=account))
