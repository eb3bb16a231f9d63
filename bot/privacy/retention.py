"""What goes by itself: old previews and checks, and a server's data 30 days after the bot is removed."""

import math
from collections.abc import Container

from sqlalchemy import func, select

from bot.battlefields import saved_checks
from bot.db.operations import Transaction, call_for_scrub, transaction
from bot.db.schema import EDITORS, MEMBERS, SERVERS
from bot.economy import previews
from bot.members.calendar import DAY
from bot.privacy.holdings import TYPED_COLUMNS

DAYS_KEPT = 30


@transaction
def drop_expired(tx: Transaction, present: Container[int], now: float) -> tuple[list[int], float]:
    """`present` are the servers that the bot is in. Gives those deleted, and when the next will be."""
    previews.drop_expired(tx, now)
    saved_checks.drop_expired(tx, now)
    deleted, own = [], tx.shards.owning(SERVERS.c.id)
    for server, removed in tx.all(select(*SERVERS.c["id", "removed"]).where(own)):
        if server in present:
            if removed is not None:
                tx.run(SERVERS.update().filter_by(id=server), removed=None)
        elif removed is None:
            tx.run(SERVERS.update().filter_by(id=server), removed=now)
        elif now - removed >= DAYS_KEPT * DAY:
            tx.run(SERVERS.delete().filter_by(id=server))
            tx.outdate(server)
            call_for_scrub(tx, MEMBERS, EDITORS, *TYPED_COLUMNS)
            deleted.append(server)
    first = tx.value(select(func.min(SERVERS.c.removed)).where(own))
    return deleted, math.inf if first is None else first + DAYS_KEPT * DAY
