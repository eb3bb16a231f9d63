"""Making sure that what was deleted is gone from the bytes of the file and its WAL."""

import asyncio
import logging
import os
import secrets
from dataclasses import dataclass, field
from functools import partial
from io import FileIO
from pathlib import Path

from sqlalchemy import select

from bot.db.queries import Transaction
from bot.db.schema import FACTS
from bot.db.sqlite.connection import pragma
from bot.db.sqlite.pages import Pages, pages_in_wal
from bot.db.store import Connection

_log = logging.getLogger(__name__)

PAGES_IN_A_BATCH = 2048
# Every other write waits meanwhile, so a reader such as a backup is not waited for long.
_CHECKPOINT_PATIENCE_MS = 200
_CHECKPOINT_TRIES = 3
_DUE = "scrub"


def call_for_scrub(tx: Transaction) -> None:
    """Note that one is due, so that a crash cannot skip it. PostgreSQL has only its vacuum."""
    if tx.connection.dialect.name == "sqlite":
        tx.put(FACTS, name=_DUE, value=secrets.token_hex(8))


@dataclass
class _Pass:
    """Once through the file. After each batch, the pages before `next_page` are zero where unused."""

    next_page: int = 1
    written: set[int] = field(default_factory=set)
    """Since the last batch. SQLite may have given such a page the bytes of one that is still ahead."""
    is_done: bool = False


class Scrubber:
    def __init__(self, path: Path) -> None:
        self._path, self._wal = path, Path(f"{path.resolve()}-wal")
        self._file: FileIO | None = None
        self._turn = asyncio.Lock()

    def close(self) -> None:
        """Only after the connections, as closing any handle of a file drops all the process's locks on it."""
        if self._file:
            self._file.close()

    async def run(self, writer: Connection) -> bool:
        """False if a reader was in the way. It then stays due, as after a crash, and starts over."""
        async with self._turn:
            if not (due := await writer.call(_due)):
                return True
            usual = await writer.call(partial(_set, "wal_autocheckpoint", 0))
            try:
                progress, failures = _Pass(), 0
                while not progress.is_done:
                    failures = 0 if await writer.call(partial(self._batch, progress)) else failures + 1
                    if failures == _CHECKPOINT_TRIES:
                        return False
            finally:
                await writer.call(partial(_set, "wal_autocheckpoint", usual))
            await writer.call(partial(_note_done, due))
        return True

    def _batch(self, progress: _Pass, writer: Transaction) -> bool:
        if progress.next_page > 1:
            progress.written |= pages_in_wal(self._wal)
        if not _empty_wal(writer):
            return False
        with writer.begun():
            if self._wal.stat().st_size:  # Another program has just written.
                return False
            file = self._file = self._file or FileIO(self._path, "r+")
            pages, end = Pages(file), progress.next_page + PAGES_IN_A_BATCH
            if not pages.can_be_told_apart:
                _log.warning("action=scrub: stop the bot and VACUUM this file, to clear its unused bytes")
                end = pages.count + 1
            elif pages.zero_unused(progress.written.union(range(progress.next_page, end))):
                os.fsync(file.fileno())
        pragma(writer, "shrink_memory")  # Or it would write back the pages as it had them in its cache.
        progress.next_page, progress.written, progress.is_done = end, set(), end > pages.count
        return True


def _due(writer: Transaction) -> str | None:
    with writer.begun():
        due: str | None = writer.value(select(FACTS.c.value).filter_by(name=_DUE))
    return due


def _note_done(due: str, writer: Transaction) -> None:
    """One that has been called for meanwhile stays due."""
    with writer.begun():
        writer.run(FACTS.delete().filter_by(name=_DUE, value=due))


def _empty_wal(writer: Transaction) -> bool:
    usual = _set("busy_timeout", _CHECKPOINT_PATIENCE_MS, writer)
    try:
        return not pragma(writer, "wal_checkpoint(TRUNCATE)")
    finally:
        _set("busy_timeout", usual, writer)


def _set(name: str, value: int, writer: Transaction) -> int:
    """Gives the setting as it was."""
    usual: int = pragma(writer, name)
    pragma(writer, f"{name}={value}")
    return usual
