"""What is kept of an erased member: it renews no grant, lifts no freeze and wipes out no losses."""

import hmac
from typing import NamedTuple

from sqlalchemy import select

from bot.db import facts
from bot.db.operations import Reader, Transaction
from bot.db.schema import TOMBSTONES


class Tombstone(NamedTuple):
    frozen: bool = False
    claimed: int = 0
    granted: bool = False
    deficit: int = 0
    """How far their rating was below a new member's."""
    rated: int = 0
    """The day of their last rated game."""
    claimed_until: int = 0
    """When the day of their last daily claim ends."""


def keyed_hash(reader: Reader, user: int, server: int = 0) -> bytes:
    """Stands for a Discord id in rows that must be found by it, but need not hold it."""
    key = facts.get(reader, "trace_key")
    assert key is not None
    return hmac.digest(bytes.fromhex(key), f"{server}:{user}".encode(), "sha256")


def leave(tx: Transaction, server: int, user: int, tombstone: Tombstone) -> None:
    """An earlier one stands, since its owner has had no account in between."""
    if not find(tx, server, user):
        tx.insert(TOMBSTONES, server=server, digest=keyed_hash(tx, user, server), **tombstone._asdict())


def find(reader: Reader, server: int, user: int) -> Tombstone | None:
    row = reader.one(select(TOMBSTONES).filter_by(server=server, digest=keyed_hash(reader, user, server)))
    return Tombstone(*(getattr(row, name) for name in Tombstone._fields)) if row else None


def remove(tx: Transaction, server: int, user: int) -> None:
    tx.run(TOMBSTONES.delete().filter_by(server=server, digest=keyed_hash(tx, user, server)))
