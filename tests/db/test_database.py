import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.db import facts, migrate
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


async def test_an_exception_rolls_the_whole_transaction_back(database):
    async def work(tx):
        await facts.remember(tx, "a", "1")
        raise KeyError

    with pytest.raises(KeyError):
        await database.write(work)
    assert await database.write(lambda tx: facts.recall(tx, "a")) is None


async def test_a_cancelled_caller_leaves_a_whole_transaction_which_nobody_sees_half_done(database):
    halfway, go_on = asyncio.Event(), asyncio.Event()

    async def work(tx):
        await facts.remember(tx, "a", "1")
        halfway.set()
        await go_on.wait()
        await facts.remember(tx, "b", "2")

    caller = asyncio.create_task(database.write(work))
    await halfway.wait()
    caller.cancel()
    assert await facts.recall(database.reader, "a") is None
    go_on.set()
    await database.close()
    assert caller.cancelled()
    assert query(database.path, "SELECT value FROM facts ORDER BY name") == [("1",), ("2",)]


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
        await database.write(lambda tx: facts.remember(tx, "big", "x" * 100_000))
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


async def test_a_migration_runs_once_after_a_copy_is_put_aside(path, monkeypatch):
    scripts = migrate._scripts()
    monkeypatch.setattr(migrate, "_scripts", lambda: [*scripts, "CREATE TABLE later (x INTEGER) STRICT"])
    for _ in range(2):
        async with Database(path) as database:
            assert await database.reader.all("SELECT * FROM later") == []
    copy = f"{path}.v{len(scripts)}.bak"
    assert query(copy, "PRAGMA user_version") == [(len(scripts),)]
    assert query(copy, "SELECT user FROM members") == [(10,)]


async def test_a_migration_that_fails_changes_nothing(path, monkeypatch):
    scripts = migrate._scripts()
    monkeypatch.setattr(migrate, "_scripts", lambda: [*scripts, "DELETE FROM members; DROP TABLE absent"])
    with pytest.raises(sqlite3.OperationalError, match="absent"):
        await Database(path).open()
    assert query(path, "PRAGMA user_version") == [(len(scripts),)]
    assert query(path, "SELECT user FROM members") == [(10,)]
