"""What is kept of an erased member, so that erasing renews no grant and lifts no freeze."""

import hmac
import secrets
from typing import NamedTuple

from bot.db import facts
from bot.db.database import Reader, Transaction

_KEY = "trace_key"


class Trace(NamedTuple):
    frozen: bool
    claimed: int


async def leave(tx: Transaction, server: int, user: int, trace: Trace) -> None:
    if await facts.recall(tx, _KEY) is None:
        await facts.remember(tx, _KEY, secrets.token_hex(32))
    await tx.run(
        "INSERT INTO traces (server, digest, frozen, claimed) VALUES (?, ?, ?, ?)",
        (server, await _digest(tx, server, user), *trace),
    )


async def find(reader: Reader, server: int, user: int) -> Trace | None:
    row = await reader.one(
        "SELECT frozen, claimed FROM traces WHERE server = ? AND digest = ?",
        (server, await _digest(reader, server, user)),
    )
    return Trace(bool(row["frozen"]), row["claimed"]) if row else None


async def take(tx: Transaction, server: int, user: int) -> Trace | None:
    """Find the trace and remove it, as its owner is back."""
    if trace := await find(tx, server, user):
        digest = await _digest(tx, server, user)
        await tx.run("DELETE FROM traces WHERE server = ? AND digest = ?", (server, digest))
    return trace


async def _digest(reader: Reader, server: int, user: int) -> bytes | None:
    """None until the first erasure has made the key."""
    key = await facts.recall(reader, _KEY)
    return hmac.digest(bytes.fromhex(key), f"{server}:{user}".encode(), "sha256") if key else None
