"""Who each account belongs to. Games and the ledger name people by account alone."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from bot.db.operations import Reader, Transaction, read, transaction
from bot.members import servers
from bot.members.servers import ServerSettings


@dataclass(frozen=True)
class Visitor:
    """Someone as Discord introduces them, who may have no account."""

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


def _select(reader: Reader, condition: str, *parameters: object) -> list[Member]:
    query = f"SELECT account, user, name, auto_roll, frozen, erasing FROM members WHERE {condition}"
    rows = reader.all(query, *parameters)
    return [Member(account, user, name, *map(bool, flags)) for account, user, name, *flags in rows]


def find(reader: Reader, server: int, user: int) -> Member | None:
    return next(iter(_select(reader, "server = ? AND user = ?", server, user)), None)


def account_of(reader: Reader, server: int, user: int) -> int:
    """0, which no row has, for someone without one."""
    member = find(reader, server, user)
    return member.account if member else 0


def in_server(reader: Reader, server: int, account: int) -> Member | None:
    return next(iter(_select(reader, "account = ? AND server = ?", account, server)), None)


def by_account(reader: Reader, wanted: Iterable[int]) -> dict[int, Member]:
    """Erased members are left out."""
    members = _select(reader, "account IN (SELECT value FROM json_each(?))", json.dumps(list(wanted)))
    return {member.account: member for member in members}


def set_auto_roll(tx: Transaction, account: int, on: bool) -> None:
    tx.run("UPDATE members SET auto_roll = ? WHERE account = ?", on, account)


@read
def look_up(reader: Reader, server: int, user: int) -> tuple[ServerSettings, Member | None]:
    return servers.settings(reader, server), find(reader, server, user)


@transaction
def rename(tx: Transaction, visitor: Visitor) -> None:
    query = "UPDATE members SET name = ? WHERE server = ? AND user = ?"
    tx.run(query, visitor.name, visitor.server, visitor.user)
