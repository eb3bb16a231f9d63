"""When the next table needs looking at, and which time counts against nobody."""

import math
from collections import deque
from collections.abc import Callable

_LATE_BY = 5


class Outages:
    """The stretches of time in which players could not be heard."""

    def __init__(self) -> None:
        self._stretches: deque[tuple[float, float]] = deque(maxlen=100)

    def add(self, began: float, ended: float) -> None:
        # Joined, so that many tables failing at once neither count twice nor crowd out an earlier outage.
        while self._stretches and began <= self._stretches[-1][1]:
            last_began, last_ended = self._stretches.pop()
            began, ended = min(began, last_began), max(ended, last_ended)
        self._stretches.append((began, ended))

    def lost_since(self, start: float) -> float:
        return sum(ended - max(began, start) for began, ended in self._stretches if ended > start)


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
            self._outages.add(self.set_for, now)
        self.set_for = math.inf
        return True
