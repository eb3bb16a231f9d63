"""The time that a run's clocks must give back because of what happened before it started."""

import json
import math

from bot.db import facts
from bot.db.database import Database
from bot.tables.deadlines.outages import Outages
from bot.tables.terms import MAX_PACE


async def recall(database: Database) -> list[tuple[float, float]]:
    """Return the stretches of lost time, oldest first. The last lasts until this run can be heard.

    A run that crashed has left no note, so all the time since the stop before it counts as lost.
    """
    stored = await facts.recall(database, _name(database))
    return sorted(map(tuple, json.loads(stored))) if stored else [(0, math.inf)]


async def note_stop(database: Database, outages: Outages, now: float) -> None:
    """Leave the next run the time of this stop, with the outages that a running clock may yet give back."""
    stretches = [*outages.stretches_after(now - MAX_PACE), (now, math.inf)]
    await facts.remember(database, _name(database), json.dumps(stretches))


def _name(database: Database) -> str:
    return f"downtime:{database.shards.count}:{sorted(database.shards.ids)}"
