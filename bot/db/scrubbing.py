"""Making sure that what was deleted is gone from the bytes of the file and its WAL."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.db.connection import Transaction

# Every other write waits meanwhile, so a reader such as a backup is not waited for long.
_CHECKPOINT_PATIENCE_MS = 200


def call_for(tx: Transaction, *tables: str) -> None:
    """Note that these tables are due a scrub, so that a crash cannot skip it."""
    for table in tables:
        tx.run("INSERT OR IGNORE INTO facts (name, value) VALUES (?, '')", f"scrub:{table}")


def rewrite_next_table(writer: Transaction) -> bool:
    """Outside any transaction. False if none is due."""
    table = writer.value("SELECT substr(name, 7) FROM facts WHERE name GLOB 'scrub:*'")
    if not table:
        return False
    # `secure_delete` zeroes a deleted row, but not the copies that SQLite left behind when it moved rows
    # between pages. Emptying a whole table zeroes its pages, provided that foreign keys are off.
    with _setting(writer, "foreign_keys", 0), writer.begun("BEGIN IMMEDIATE"):
        writer.run(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
        writer.run(f"DELETE FROM {table}")
        writer.run(f"INSERT INTO {table} SELECT * FROM kept")
        writer.run("DROP TABLE kept")
        writer.run("UPDATE OR REPLACE facts SET name = 'scrub_wal' WHERE name = ?", f"scrub:{table}")
    return True


def empty_wal(writer: Transaction) -> bool:
    """Outside any transaction. False if a reader was in the way, and then it stays due."""
    if writer.one("SELECT 1 FROM facts WHERE name = 'scrub_wal'"):
        with _setting(writer, "busy_timeout", _CHECKPOINT_PATIENCE_MS):
            if writer.value("PRAGMA wal_checkpoint(TRUNCATE)"):
                return False
        writer.run("DELETE FROM facts WHERE name = 'scrub_wal'")
    return True


@contextmanager
def _setting(writer: Transaction, pragma: str, value: int) -> Iterator[None]:
    usual = writer.value(f"PRAGMA {pragma}")
    writer.value(f"PRAGMA {pragma}={value}")
    try:
        yield
    finally:
        writer.value(f"PRAGMA {pragma}={usual}")
