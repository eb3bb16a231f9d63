"""Long calculations, in a process of their own: a busy thread would hold the GIL and stall every click."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_pool: ProcessPoolExecutor | None = None


async def in_worker(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a module-level function with arguments and a result that pickle.

    Calls take turns. The process starts with the first, which takes about a second, so defer beforehand.
    """
    call = partial(function, *args, **kwargs)
    try:
        return await _run(call)
    except BrokenProcessPool:
        # It may have been killed while idle, through no fault of this call.
        return await _run(call)


async def stop_worker() -> None:
    """Drop the waiting calls, and let the process finish its present one. A later call starts another."""
    global _pool
    pool, _pool = _pool, None
    if pool:
        await asyncio.to_thread(pool.shutdown, cancel_futures=True)


async def _run(call: Callable[[], T]) -> T:
    global _pool
    # A fork would inherit the database's lock and connections.
    pool = _pool = _pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
    try:
        return await asyncio.get_running_loop().run_in_executor(pool, call)
    except BrokenProcessPool:
        if _pool is pool:
            _pool = None
        raise


def _settle_in() -> None:
    # Ctrl-C reaches the whole process group, and it is for the bot to shut down.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    """A bot that is killed outright cannot stop its worker."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
