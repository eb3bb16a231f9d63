"""Who each account belongs to. Everything else in the database names people by account alone."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from sqlite3 import Row

from bot.db.database import Database, Reader, Transaction
from bot.economy import ledger
from bot.economy.ledger import Reason, Transfer
from bot.members import servers, tombstones


@dataclass(frozen=True)
class Visitor:
    """Someone as Discord introduces them, who may have no account yet."""

    server: int
    user: int
    name: str


@dataclass(frozen=True)
class Member:
    account: int
    user: int
    name: str
    auto_roll: bool = False
    frozen: bool = False
    erasing: bool = False
    """They have asked to be erased, which waits for their games."""


def _member(row: Row) -> Member:
    flags = (bool(row[flag]) for flag in ("auto_roll", "frozen", "erasing"))
    return Member(row["account"], row["user"], row["name"], *flags)


async def find(reader: Reader, server: int, user: int) -> Member | None:
    row = await reader.one("SELECT * FROM members WHERE server = ? AND user = ?", (server, user))
    return _member(row) if row else None


async def is_in(reader: Reader, server: int, account: int) -> bool:
    """Whether the account is that of one of this server's members, and not erased."""
    return bool(await reader.one("SELECT 1 FROM members WHERE account = ? AND server = ?", (account, server)))


async def by_account(reader: Reader, accounts: Iterable[int]) -> dict[int, Member]:
    """Erased members are left out."""
    rows = await reader.all(
        "SELECT * FROM members WHERE account IN (SELECT value FROM json_each(?))",
        (json.dumps(list(accounts)),),
    )
    return {row["account"]: _member(row) for row in rows}


async def enrol(tx: Transaction, visitor: Visitor, now: float) -> Member:
    """The visitor's account, under their present name. A newcomer gets one, with the starting grant.

    Someone who comes back after an erasure gets no second grant, and stays frozen if they were.
    """
    server = visitor.server
    row = await tx.one(
        "UPDATE members SET name = ? WHERE server = ? AND user = ? RETURNING *",
        (visitor.name, server, visitor.user),
    )
    if row:
        return _member(row)
    await servers.register(tx, server)
    account = await ledger.open_account(tx, server, "member")
    trace = await tombstones.take(tx, server, visitor.user)
    frozen, claimed = trace or (False, 0)
    await tx.run(
        "INSERT INTO members (account, server, user, name, frozen, claimed) VALUES (?, ?, ?, ?, ?, ?)",
        (account, server, visitor.user, visitor.name, frozen, claimed),
    )
    if trace is None and (beans := (await servers.settings(tx, server)).starting_beans):
        grant = Transfer(f"start:{account}", await ledger.house(tx, server), account, beans, Reason.START)
        await ledger.post(tx, server, grant, now)
    return Member(account, visitor.user, visitor.name, frozen=frozen)


async def greet(database: Database, visitor: Visitor, now: float) -> Member:
    """As `enrol`, but with no write for someone already known by this name."""
    member = await find(database.reader, visitor.server, visitor.user)
    if member and member.name == visitor.name:
        return member
    return await database.write(lambda tx: enrol(tx, visitor, now))


async def set_auto_roll(tx: Transaction, account: int, on: bool) -> None:
    await tx.run("UPDATE members SET auto_roll = ? WHERE account = ?", (on, account))
