"""Making sure that what was deleted is gone from the bytes of the file and its WAL."""

from bot.db.connection import Transaction

# Every other write waits meanwhile, so a reader such as a backup is not waited for long.
_CHECKPOINT_TIMEOUT_MS = 200


def call_for(tx: Transaction, *tables: str) -> None:
    """Note that these tables are due a scrub, so that a crash cannot skip it."""
    for table in tables:
        tx.run("INSERT OR IGNORE INTO facts (name, value) VALUES (?, '')", f"scrub:{table}")


def scrub(writer: Transaction) -> bool:
    """Outside any transaction. False if a reader was in the way, and then it stays due."""
    due = writer.column("SELECT substr(name, 7) FROM facts WHERE name GLOB 'scrub:*'")
    if not due:
        return True
    patience = writer.value("PRAGMA busy_timeout")
    # `secure_delete` zeroes a deleted row, but not the copies that SQLite left behind when it moved rows
    # between pages. Emptying a whole table zeroes its pages, provided that foreign keys are off.
    writer.run("PRAGMA foreign_keys=OFF")
    try:
        with writer.begun("BEGIN IMMEDIATE"):
            for table in due:
                writer.run(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
                writer.run(f"DELETE FROM {table}")
                writer.run(f"INSERT INTO {table} SELECT * FROM kept")
                writer.run("DROP TABLE kept")
        writer.value(f"PRAGMA busy_timeout={_CHECKPOINT_TIMEOUT_MS}")
        if writer.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            return False
    finally:
        writer.run("PRAGMA foreign_keys=ON")
        writer.value(f"PRAGMA busy_timeout={patience}")
    writer.run("DELETE FROM facts WHERE name GLOB 'scrub:*'")
    return True
