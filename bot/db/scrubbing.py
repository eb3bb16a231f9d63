"""Making sure that what was deleted is gone from the bytes of the file and its WAL."""

from bot.db import facts
from bot.db.database import Database, Reader, Transaction

TABLES_THAT_NAME_PEOPLE = ("members", "corrections", "battlefields", "sight_forms")
# Every other write waits meanwhile, so a reader such as a backup is not waited for long.
_CHECKPOINT_PATIENCE_MS = 200


async def call_for(tx: Transaction, *tables: str) -> None:
    """Note that these tables are due a scrub, so that a crash cannot skip it."""
    for table in tables:
        await facts.remember(tx, f"scrub:{table}", "")


async def scrub(database: Database) -> bool:
    """Scrub if it is due. False if a reader was in the way, and then it stays due."""
    return not await due(database.reader) or await database.alone(_scrub)


async def due(reader: Reader) -> list[str]:
    return [
        table for table in TABLES_THAT_NAME_PEOPLE if await facts.recall(reader, f"scrub:{table}") is not None
    ]


async def _scrub(writer: Transaction) -> bool:
    patience = await writer.value("PRAGMA busy_timeout")
    # `secure_delete` zeroes a deleted row, but not the copies that SQLite left behind when it moved rows
    # between pages. Emptying a whole table zeroes its pages, provided that foreign keys are off.
    await writer.run("PRAGMA foreign_keys=OFF")
    try:
        async with writer.whole():
            for table in await due(writer):
                await writer.run(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
                await writer.run(f"DELETE FROM {table}")
                await writer.run(f"INSERT INTO {table} SELECT * FROM kept")
                await writer.run("DROP TABLE kept")
        await writer.run(f"PRAGMA busy_timeout={_CHECKPOINT_PATIENCE_MS}")
        if await writer.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            return False
    finally:
        await writer.run("PRAGMA foreign_keys=ON")
        await writer.run(f"PRAGMA busy_timeout={patience}")
    await writer.run("DELETE FROM facts WHERE name GLOB 'scrub:*'")
    return True
