"""One account's side of the ledger: for its owner, and for a moderator."""

from dataclasses import dataclass

from bot.db.operations import Reader, read
from bot.db.paging import Page
from bot.economy import corrections, grants, ledger
from bot.economy.corrections import Action, Correction
from bot.economy.ledger import Balance, Reason
from bot.economy.refusals import BeansCause
from bot.members import accounts
from bot.members.accounts import Member
from bot.refusal import RefusalError

PAGE_SIZE = 8
_FLOWS = 5
_CORRECTIONS = 3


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


@dataclass(frozen=True)
class Statement:
    balance: Balance
    frozen: bool
    freeze_reason: str | None = None


@dataclass(frozen=True)
class Inspection:
    member: Member
    balance: Balance
    flows: list[Flow]
    corrections: list[tuple[Correction, Member | None]]
    """The latest, each with its moderator."""
    page: Page
    entries: list[Entry]


_SIDES = """
    WITH sides AS (
        SELECT *, amount AS change, source AS other FROM transfers WHERE target = ?1
        UNION ALL
        SELECT *, -amount, target FROM transfers WHERE source = ?1
    )"""


@read
def statement(reader: Reader, server: int, user: int) -> Statement:
    """For someone with no account, as it would open."""
    member = accounts.find(reader, server, user)
    if member is None:
        beans, past = grants.on_opening(reader, server, user)
        return Statement(Balance(beans, 0, beans), past.frozen)
    made = corrections.concerning(reader, server, member.account) if member.frozen else []
    reason = next((each.note for each in made if each.action is Action.FREEZE), None)
    return Statement(ledger.balance(reader, member.account), member.frozen, reason)


@read
def inspect(reader: Reader, server: int, account: int, page: int) -> Inspection:
    member = accounts.in_server(reader, server, account)
    if member is None:
        raise RefusalError(BeansCause.NO_ACCOUNT)
    latest = corrections.concerning(reader, server, account)[:_CORRECTIONS]
    moderators = accounts.by_account(reader, [each.moderator for each in latest])
    made = [(each, moderators.get(each.moderator)) for each in latest]
    flows = _main_flows(reader, account)
    return Inspection(member, ledger.balance(reader, account), flows, made, *_page_of(reader, account, page))


def entries(reader: Reader, account: int, limit: int = -1, offset: int = 0) -> list[Entry]:
    """Newest first."""
    query = f"""{_SIDES} SELECT side.id, at, change, reason, kind = 'house', name, table_id, undoes, note
        FROM (SELECT * FROM sides ORDER BY id DESC LIMIT ?2 OFFSET ?3) AS side
        JOIN accounts ON accounts.id = other
        LEFT JOIN members ON members.account = other
        LEFT JOIN corrections ON corrections.id = coalesce(cause, (
            SELECT id FROM corrections WHERE server = side.server AND action = 'end-table'
            AND subject = side.table_id AND side.reason = 'release'))
        ORDER BY side.id DESC"""
    return [
        Entry(number, at, beans, Reason(reason), Party(bool(is_house), name), *rest)
        for number, at, beans, reason, is_house, name, *rest in reader.all(query, account, limit, offset)
    ]


def _page_of(reader: Reader, account: int, number: int) -> tuple[Page, list[Entry]]:
    count = reader.value("SELECT count(*) FROM transfers WHERE source = ?1 OR target = ?1", account)
    page = Page.nearest(number, count, PAGE_SIZE)
    return page, entries(reader, account, page.size, page.offset)


page_of = read(_page_of)


def _main_flows(reader: Reader, account: int) -> list[Flow]:
    """The largest net flows first, as feeding is lopsided where fair play evens out."""
    query = f"""{_SIDES} SELECT name, sum(change * (table_id IS NULL)), sum(change * (table_id IS NOT NULL))
        FROM sides JOIN accounts ON accounts.id = other AND kind IN ('member', 'former')
        LEFT JOIN members ON members.account = other
        GROUP BY other ORDER BY abs(sum(change)) DESC, other LIMIT {_FLOWS}"""
    return [Flow(Party(False, name), gifts, games) for name, gifts, games in reader.all(query, account)]
