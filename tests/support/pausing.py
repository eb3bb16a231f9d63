"""Stopping a function of queries half way, on either database."""

import asyncio
import threading

from sqlalchemy.util import await_

from tests.support.standin.process import TIMEOUT, until


class Pause:
    def __init__(self):
        self._reached, self._over = threading.Event(), threading.Event()

    def __call__(self, reader):
        """SQLite's work has a thread that it may block, and PostgreSQL's runs on the event loop."""
        self._reached.set()
        if reader.connection.dialect.is_async:
            await_(until(self._over.is_set))
        else:
            assert self._over.wait(TIMEOUT)

    async def reached_by(self, work):
        """Gives its task."""
        task = asyncio.create_task(work)
        await until(self._reached.is_set)
        return task

    def end(self):
        self._over.set()
