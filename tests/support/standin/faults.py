"""Ways for a REST call to go wrong."""

import asyncio
import math
import re
from dataclasses import dataclass, field

from tests.support.standin.messages import ApiError


@dataclass
class Fault:
    calls: str
    """A pattern for "METHOD /path", which ends in " with files" for an upload."""
    error: ApiError | None = None
    """The answer. Without one, the call is held until `release`, and then takes effect."""
    times: float = math.inf
    takes_effect_late: bool = False
    """The call is answered with the error, and yet takes effect on `release`."""
    hits: int = 0
    finished: int = 0
    """How many held calls have since been handled."""
    _released: asyncio.Event = field(default_factory=asyncio.Event)
    _late: list = field(default_factory=list)

    def matches(self, call):
        return self.hits < self.times and re.search(self.calls, call)

    async def apply(self, request, handler):
        self.hits += 1
        await request.read()
        if self.error is None:
            await self._released.wait()
            try:
                return await handler(request)
            finally:
                self.finished += 1
        if self.takes_effect_late:
            self._late.append((request, handler))
        raise self.error

    async def release(self):
        """End the fault, and let what it held back go through."""
        self.times = 0
        self._released.set()
        while self._late:
            request, handler = self._late.pop()
            await handler(request)
