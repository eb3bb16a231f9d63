"""Small changes that share a commit."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.db import facts
from bot.db.errors import Fault, StorageError


def remember(database, name, value="yes", error=None):
    async def work(tx):
        await facts.remember(tx, name, value)
        if error:
            raise error
        return name

    return asyncio.ensure_future(database.write_by_key(work))


async def remembered(database):
    return {row["name"] for row in await database.by_key.all("SELECT name FROM facts")}


async def test_each_of_many_changes_gets_its_own_result(database):
    names = [str(number) for number in range(120)]
    assert await asyncio.gather(*(remember(database, name) for name in names)) == names
    assert await remembered(database) == set(names)


async def test_a_change_that_raises_is_undone_alone(database):
    error = ValueError()
    changes = [remember(database, "a"), remember(database, "b", error=error), remember(database, "c")]
    assert await asyncio.gather(*changes, return_exceptions=True) == ["a", error, "c"]
    assert await remembered(database) == {"a", "c"}


async def test_a_full_disk_fails_every_change_in_the_commit_and_keeps_none(database):
    await database.write_by_key(lambda tx: tx.run("PRAGMA max_page_count=1"))
    changes = [remember(database, "a"), remember(database, "b", "x" * 1_000_000), remember(database, "c")]
    errors = await asyncio.gather(*changes, return_exceptions=True)
    assert [error.fault for error in errors if isinstance(error, StorageError)] == [Fault.FULL] * 3
    assert await remembered(database) == set()
    assert await remember(database, "d") == "d"


async def test_a_cancelled_caller_does_not_cancel_the_others(database):
    cancelled, other = remember(database, "a"), remember(database, "b")
    await asyncio.sleep(0)
    cancelled.cancel()
    assert await other == "b"
    with pytest.raises(asyncio.CancelledError):
        await cancelled


async def test_another_programs_write_is_waited_for_without_stopping_the_loop(database):
    with closing(sqlite3.connect(database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        change = remember(database, "a")
        await asyncio.sleep(0.05)
        assert not change.done()
        other.execute("COMMIT")
    assert await change == "a"
