"""Ways for a REST call to go wrong."""

import asyncio
import math
import re
from dataclasses import dataclass, field

from tests.support.standin.messages import ApiError


@dataclass
class Fault:
    calls: str
    """A pattern for "METHOD /path"."""
    error: ApiError | None = None
    """The answer. Without one, the call hangs until `release`, and then takes effect."""
    times: float = math.inf
    lands_late: bool = False
    """The call is answered with the error, and yet takes effect on `release`."""
    hits: int = 0
    _released: asyncio.Event = field(default_factory=asyncio.Event)
    _late: list = field(default_factory=list)

    def strikes(self, call):
        return self.hits < self.times and re.search(self.calls, call)

    async def spoil(self, request, handler):
        self.hits += 1
        await request.read()
        if self.error is None:
            await self._released.wait()
            return await handler(request)
        if self.lands_late:
            self._late.append((request, handler))
        raise self.error

    async def release(self):
        """End the fault, and let what it held back go through."""
        self.times = 0
        self._released.set()
        while self._late:
            request, handler = self._late.pop()
            await handler(request)
