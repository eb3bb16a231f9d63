import asyncio
import sqlite3
import sys
import threading
from contextlib import closing

import pytest

from bot.db import facts
from bot.db.database import Database
from bot.db.errors import Fault, StorageError
from tests.support.stored import enrol, free, sql

OPEN_IT = """
import asyncio, pathlib, sys
from bot.db.database import Database
async def main():
    async with Database(pathlib.Path(sys.argv[1])):
        pass
asyncio.run(main())
"""


def query(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


async def fault_on_opening(path):
    with pytest.raises(StorageError) as failure:
        await Database(path).open()
    return failure.value.fault


@pytest.fixture
async def path(tmp_path):
    """A closed database with one member."""
    async with Database(tmp_path / "old.db") as database:
        await enrol(database, 10)
    return database.path


class TwoWrites:
    """A transaction that stops between its two writes until it is told to go on."""

    def __init__(self):
        self.halfway, self.go_on = threading.Event(), threading.Event()

    def __call__(self, tx):
        tx.insert("facts", name="a", value="1")
        self.halfway.set()
        self.go_on.wait(30)
        tx.insert("facts", name="b", value="2")

    async def begin(self, database):
        caller = asyncio.create_task(database.transaction(self))
        await asyncio.to_thread(self.halfway.wait, 30)
        return caller


async def test_an_exception_rolls_the_whole_transaction_back(database):
    def work(tx):
        tx.insert("facts", name="a", value="1")
        raise KeyError

    with pytest.raises(KeyError):
        await database.transaction(work)
    assert await sql(database, "SELECT * FROM facts WHERE name = 'a'") == []


async def test_a_transaction_cancelled_half_way_runs_whole_before_the_file_closes(database):
    work = TwoWrites()
    caller = await work.begin(database)
    caller.cancel()
    await asyncio.wait([caller])
    work.go_on.set()
    await database.close()
    assert caller.cancelled()
    assert query(database.path, "SELECT value FROM facts WHERE name IN ('a', 'b')") == [("1",), ("2",)]


async def test_a_read_does_not_wait_for_a_write_and_sees_none_of_it(database):
    work = TwoWrites()
    caller = await work.begin(database)
    assert await facts.recall(database, "a") is None
    assert not caller.done()
    work.go_on.set()
    await caller
    assert await facts.recall(database, "a") == "1"


async def test_a_long_read_holds_up_nobody_and_sees_one_moment(database):
    begun, go_on = threading.Event(), threading.Event()

    def count_twice(reader):
        before = reader.value("SELECT count(*) FROM facts")
        begun.set()
        assert go_on.wait(30)
        return reader.value("SELECT count(*) FROM facts") - before

    long_read = asyncio.create_task(database.read(count_twice))
    assert await asyncio.create_task(facts.recall(database, "a")) is None
    await asyncio.to_thread(begun.wait, 30)
    await facts.remember(database, "a", "1")
    assert await facts.recall(database, "a") == "1"
    go_on.set()
    assert await long_read == 0


async def test_a_read_cannot_write(database):
    with pytest.raises(StorageError):
        await database.read(lambda reader: reader.all("DELETE FROM facts"))


async def test_a_second_process_is_kept_out_until_the_first_closes(database):
    async def open_elsewhere():
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-c", OPEN_IT, database.path, stderr=asyncio.subprocess.PIPE
        )
        return (await process.communicate())[1].decode()

    assert "IN_USE" in await open_elsewhere()
    await database.close()
    assert await open_elsewhere() == ""


async def test_a_full_disk_is_named_and_loses_nothing(database):
    (ann,) = await enrol(database, 10)
    await sql(database, "PRAGMA max_page_count = 1")
    with pytest.raises(StorageError) as failure:
        await facts.remember(database, "big", "x" * 100_000)
    assert failure.value.fault is Fault.FULL
    assert await free(database, ann) == [3000]


async def test_a_file_from_a_newer_version_is_refused_untouched(path):
    query(path, "PRAGMA user_version = 999")
    before = path.read_bytes()
    assert await fault_on_opening(path) is Fault.NEWER
    assert path.read_bytes() == before


async def test_another_programs_database_is_refused_untouched(tmp_path):
    query(path := tmp_path / "recipes.db", "CREATE TABLE recipes (name)")
    before = path.read_bytes()
    assert await fault_on_opening(path) is Fault.FOREIGN
    assert path.read_bytes() == before


@pytest.mark.parametrize("damage", [lambda data: b"not a database" * 99, lambda data: data[:5000]])
async def test_a_damaged_file_is_refused_untouched(path, damage):
    path.write_bytes(damaged := damage(path.read_bytes()))
    assert await fault_on_opening(path) is Fault.DAMAGED
    assert path.read_bytes() == damaged
