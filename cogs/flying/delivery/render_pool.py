"""Drawing boards off the event loop, and giving way when there is more to do than the machine can."""

import asyncio
import time

from cogs.core.executors import ThreadExecutor
from renderers.flying import BoardView, draw_board
from renderers.picture import Picture

_SECONDS_STILL = 1.0
_SLOW_TURN = 0.06
_LONGEST_PAUSE = 0.2


async def _loop_turn() -> float:
    """How long everything else that is ready takes to run."""
    began = time.perf_counter()
    await asyncio.sleep(0)
    return time.perf_counter() - began


class RenderPool:
    def __init__(self, threads: ThreadExecutor) -> None:
        self._threads = threads
        self._pause = asyncio.Lock()
        self._still_until = 0.0

    async def give_way(self) -> None:
        """Hold a picture back while the event loop is slow, so that clicks are acknowledged first."""
        if await _loop_turn() > _SLOW_TURN:
            async with self._pause:
                if (turn := await _loop_turn()) > _SLOW_TURN:
                    await asyncio.sleep(min(turn, _LONGEST_PAUSE))

    async def draw(self, view: BoardView) -> Picture:
        """Boards stop flashing while draws overlap."""
        moment = time.perf_counter()
        if self._threads.jobs:
            self._still_until = moment + _SECONDS_STILL
        return await self._threads.run(draw_board, view, animate=moment > self._still_until)
