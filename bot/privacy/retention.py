"""A server's data goes 30 days after the bot is removed from it."""

import math
from collections.abc import Container

from bot.db import scrubbing
from bot.db.database import Reader, Transaction
from bot.members.calendar import DAY

DAYS_KEPT = 30


async def review(tx: Transaction, present: Container[int], now: float) -> list[int]:
    """Start or stop each server's 30 days, given those that the bot is in. Gives those deleted."""
    deleted = []
    for server, removed in await tx.all("SELECT id, removed FROM servers"):
        if server in present:
            if removed is not None:
                await tx.run("UPDATE servers SET removed = NULL WHERE id = ?", (server,))
        elif removed is None:
            await tx.run("UPDATE servers SET removed = ? WHERE id = ?", (now, server))
        elif now - removed >= DAYS_KEPT * DAY:
            await tx.run("DELETE FROM servers WHERE id = ?", (server,))
            await scrubbing.call_for(tx, *scrubbing.TABLES_THAT_NAME_PEOPLE)
            deleted.append(server)
    return deleted


async def next_deletion(reader: Reader) -> float:
    removed: float | None = await reader.value("SELECT min(removed) FROM servers")
    return math.inf if removed is None else removed + DAYS_KEPT * DAY
