"""Making sure that what was deleted is gone from the bytes of the file and its WAL."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Table, select, text

from bot.db.queries import Transaction
from bot.db.schema import FACTS
from bot.db.sqlite.connection import pragma

# Every other write waits meanwhile, so a reader such as a backup is not waited for long.
_CHECKPOINT_PATIENCE_MS = 200
_TABLE, _WAL = "scrub:", "scrub_wal"


def call_for_scrub(tx: Transaction, *tables: Table) -> None:
    """Note that these tables are due one, so that a crash cannot skip it. PostgreSQL has only its vacuum."""
    if tx.connection.dialect.name == "sqlite":
        for table in tables:
            tx.put(FACTS, name=_TABLE + table.name, value="")


def rewrite_next_table(writer: Transaction) -> bool:
    """Outside any transaction. False if none is due."""
    # `secure_delete` zeroes a deleted row, but not the copies that SQLite left behind when it moved rows
    # between pages. Emptying a whole table zeroes its pages, provided that foreign keys are off.
    with _setting(writer, "foreign_keys", 0), writer.begun():
        due = writer.value(select(FACTS.c.name).where(FACTS.c.name.startswith(_TABLE)))
        if not due:
            return False
        table = due.removeprefix(_TABLE)
        writer.run(text(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}"))
        writer.run(text(f"DELETE FROM {table}"))
        writer.run(text(f"INSERT INTO {table} SELECT * FROM kept"))
        writer.run(text("DROP TABLE kept"))
        writer.run(FACTS.delete().filter_by(name=due))
        writer.put(FACTS, name=_WAL, value="")
    return True


def empty_wal(writer: Transaction) -> bool:
    """Outside any transaction. False if a reader was in the way, and then it stays due."""
    with writer.begun():
        if not writer.has(FACTS, name=_WAL):
            return True
    with _setting(writer, "busy_timeout", _CHECKPOINT_PATIENCE_MS):
        if pragma(writer, "wal_checkpoint(TRUNCATE)"):
            return False
    with writer.begun():
        writer.run(FACTS.delete().filter_by(name=_WAL))
    return True


@contextmanager
def _setting(writer: Transaction, name: str, value: int) -> Iterator[None]:
    usual = pragma(writer, name)
    pragma(writer, f"{name}={value}")
    try:
        yield
    finally:
        pragma(writer, f"{name}={usual}")
