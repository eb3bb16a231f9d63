"""The stretches of time in which players could not be heard, and which count against nobody."""

import math
from collections import deque
from collections.abc import Callable
from typing import Literal, TypeAlias

Scope: TypeAlias = tuple[Literal["bot", "shard", "server"], int]
WHOLE_BOT: Scope = ("bot", 0)

_STRETCHES_KEPT = 100


class Outages:
    def __init__(self, shard_of: Callable[[int], int]) -> None:
        self._shard_of = shard_of
        self._past: dict[Scope, deque[tuple[float, float]]] = {}
        self._ongoing: dict[Scope, float] = {}

    def begin(self, scope: Scope, moment: float) -> None:
        self._ongoing.setdefault(scope, moment)

    def end(self, scope: Scope, moment: float) -> bool:
        """False if there was none."""
        began = self._ongoing.pop(scope, None)
        if began is not None:
            self.add(scope, began, moment)
        return began is not None

    def add(self, scope: Scope, began: float, ended: float) -> None:
        # Joined, so that many tables failing at once do not crowd out an earlier outage.
        stretches = self._past.setdefault(scope, deque(maxlen=_STRETCHES_KEPT))
        while stretches and began <= stretches[-1][1]:
            last_began, last_ended = stretches.pop()
            began, ended = min(began, last_began), max(ended, last_ended)
        stretches.append((began, ended))

    def is_ongoing(self, server: int) -> bool:
        return any(scope in self._ongoing for scope in self._scopes(server))

    def lost_since(self, server: int, start: float) -> float:
        """Time in which two outages overlapped counts once."""
        stretches = [each for scope in self._scopes(server) for each in self._past.get(scope, ())]
        lost = 0.0
        for began, ended in sorted(stretches):
            lost += max(0, ended - max(began, start))
            start = max(start, ended)
        return lost

    def stretches_after(self, moment: float) -> list[tuple[float, float]]:
        """Return the outages of every scope that ended after this moment, or have yet to end."""
        past = [each for stretches in self._past.values() for each in stretches if each[1] > moment]
        return past + [(began, math.inf) for began in self._ongoing.values()]

    def _scopes(self, server: int) -> list[Scope]:
        return [WHOLE_BOT, ("shard", self._shard_of(server)), ("server", server)]
