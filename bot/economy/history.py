"""One account's side of the ledger."""

from dataclasses import dataclass

from bot.db.database import Reader
from bot.db.paging import Page
from bot.economy.ledger import Reason

PAGE_SIZE = 8


@dataclass(frozen=True)
class Party:
    """Whoever is on the other side. Only a member has a name."""

    is_house: bool
    name: str | None


@dataclass(frozen=True)
class Entry:
    id: int
    at: float
    beans: int
    """Negative if they left the account."""
    reason: Reason
    party: Party
    table_id: int | None
    undoes: int | None
    note: str | None
    """The moderator's reason, for an entry that a correction made."""


@dataclass(frozen=True)
class Flow:
    """All that has passed between an account and one other member, net, towards the account."""

    party: Party
    gifts: int
    games: int


_SIDES = """
    WITH sides AS (
        SELECT *, amount AS change, source AS other FROM transfers WHERE target = ?1
        UNION ALL
        SELECT *, -amount, target FROM transfers WHERE source = ?1
    )"""


async def entries(reader: Reader, account: int, limit: int = -1, offset: int = 0) -> list[Entry]:
    """Newest first."""
    rows = await reader.all(
        f"{_SIDES} SELECT side.id, at, change, reason, kind = 'house', name, table_id, undoes, note"
        " FROM (SELECT * FROM sides ORDER BY id DESC LIMIT ?2 OFFSET ?3) AS side"
        " JOIN accounts ON accounts.id = other"
        " LEFT JOIN members ON members.account = other"
        " LEFT JOIN corrections ON corrections.id = coalesce(cause, ("
        "   SELECT id FROM corrections WHERE server = side.server AND action = 'end-table'"
        "   AND subject = side.table_id AND side.reason = 'release' AND confirmed IS NOT NULL))"
        " ORDER BY side.id DESC",
        (account, limit, offset),
    )
    return [
        Entry(number, at, beans, Reason(reason), Party(bool(is_house), name), *rest)
        for number, at, beans, reason, is_house, name, *rest in rows
    ]


async def page_of(reader: Reader, account: int, number: int) -> tuple[Page, list[Entry]]:
    count = await reader.value("SELECT count(*) FROM transfers WHERE source = ?1 OR target = ?1", (account,))
    page = Page.nearest(number, count, PAGE_SIZE)
    return page, await entries(reader, account, page.size, page.offset)


async def main_flows(reader: Reader, account: int, limit: int) -> list[Flow]:
    """The largest net flows first, as feeding is lopsided where fair play evens out."""
    rows = await reader.all(
        f"{_SIDES} SELECT name, sum(change * (table_id IS NULL)), sum(change * (table_id IS NOT NULL))"
        " FROM sides JOIN accounts ON accounts.id = other AND kind IN ('member', 'former')"
        " LEFT JOIN members ON members.account = other"
        " GROUP BY other ORDER BY abs(sum(change)) DESC, other LIMIT ?2",
        (account, limit),
    )
    return [Flow(Party(False, name), gifts, games) for name, gifts, games in rows]
