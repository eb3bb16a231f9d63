"""What goes by itself: old previews and checks, and a server's data 30 days after the bot is removed."""

import math
from collections.abc import Container

from bot.battlefields import saved_checks
from bot.db import scrubbing
from bot.db.operations import Transaction, transaction
from bot.economy import previews
from bot.members.calendar import DAY
from bot.privacy.holdings import TYPED_COLUMNS

DAYS_KEPT = 30


@transaction
def drop_expired(tx: Transaction, present: Container[int], now: float) -> tuple[list[int], float]:
    """`present` are the servers that the bot is in. Gives those deleted, and when the next will be."""
    previews.drop_expired(tx, now)
    saved_checks.drop_expired(tx, now)
    deleted = []
    for server, removed in tx.all("SELECT id, removed FROM servers"):
        if server in present:
            if removed is not None:
                tx.run("UPDATE servers SET removed = NULL WHERE id = ?", server)
        elif removed is None:
            tx.run("UPDATE servers SET removed = ? WHERE id = ?", now, server)
        elif now - removed >= DAYS_KEPT * DAY:
            tx.run("DELETE FROM servers WHERE id = ?", server)
            scrubbing.call_for(tx, "members", "battlefield_editors", *TYPED_COLUMNS)
            deleted.append(server)
    first = tx.value("SELECT min(removed) FROM servers")
    return deleted, math.inf if first is None else first + DAYS_KEPT * DAY
