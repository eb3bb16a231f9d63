"""One real pool of worker processes for all the tests' bots, as a process takes long to start."""

import asyncio
import threading
from contextlib import contextmanager
from contextvars import Context
from unittest.mock import patch

from cogs.core.workers import WorkerPool


@contextmanager
def shared_pool():
    """Yield a class to use in place of `WorkerPool`.

    A pool belongs to one event loop and each test has its own, so this pool's loop runs on another thread.
    """
    loop, pool = asyncio.new_event_loop(), WorkerPool()

    def submit(coroutine):
        # An empty context keeps SimCord's virtual clock out of the pool's time limits.
        return Context().run(asyncio.run_coroutine_threadsafe, coroutine, loop)

    class Shared:
        @property
        def jobs(self):
            return pool.jobs

        def keep_warm(self, warm_up):
            """Do nothing, so that tests that need no worker start none."""

        async def run(self, *arguments, **options):
            return await asyncio.wrap_future(submit(pool.run(*arguments, **options)))

        async def stop(self):
            """Leave the processes for the next test."""

    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        with patch("cogs.core.workers._SPARE_PROCESSES", 0):  # Each would only cost the tests its start.
            yield Shared
    finally:
        submit(pool.stop()).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
