"""When the next table needs looking at."""

import math
from collections.abc import Callable

from bot.tables.deadlines.outages import WHOLE_BOT, Outages

_LATE_BY = 5


class Alarm:
    """The earliest wake of any table, kept in memory so that an idle bot does not poll the database."""

    def __init__(self, outages: Outages) -> None:
        self.set_for = math.inf
        self.on_sooner: Callable[[], None] = lambda: None
        self._outages = outages

    def ring_by(self, when: float | None) -> None:
        if when is not None and when < self.set_for:
            self.set_for = when
            self.on_sooner()

    def goes_off(self, now: float) -> bool:
        if now < self.set_for:
            return False
        if now - self.set_for > _LATE_BY:
            # The machine slept, or the process stalled.
            self._outages.add(WHOLE_BOT, self.set_for, now)
        self.set_for = math.inf
        return True
