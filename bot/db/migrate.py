"""Numbered migrations. `PRAGMA user_version` is the number of the last one applied."""

import glob
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from bot.db.errors import Fault, StorageError

_APPLICATION_ID = int.from_bytes(b"WGBN", "big")
_STRICT_TABLES_SINCE = (3, 37)


def _scripts() -> list[str]:
    entries = sorted((files("bot.db") / "migrations").iterdir(), key=lambda entry: entry.name)
    return [entry.read_text("utf-8") for entry in entries if entry.name.endswith(".sql")]


def check_sqlite(path: Path) -> None:
    if sqlite3.sqlite_version_info < _STRICT_TABLES_SINCE:
        raise StorageError(Fault.OLD_SQLITE, path, sqlite3.sqlite_version)


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file. Raises `StorageError` for one that this program must leave alone."""
    check_sqlite(path)
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    if application != _APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_schema").fetchone():
        raise StorageError(Fault.FOREIGN, path)
    if version > len(_scripts()):
        raise StorageError(Fault.NEWER, path)
    return int(version)


def old_copies(path: Path) -> list[Path]:
    """The copies that migrations have put aside."""
    return sorted(path.parent.glob(f"{glob.escape(path.name)}.v*.bak"))


def migrate(path: Path) -> None:
    """Bring the file up to date, each migration whole or not at all, after copying it aside."""
    scripts = _scripts()
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = version_of(connection, path)
        connection.execute("PRAGMA journal_mode=WAL")
        if 0 < version < len(scripts):
            with closing(sqlite3.connect(f"{path}.v{version}.bak")) as copy:
                connection.backup(copy)
        for number, script in enumerate(scripts[version:], version + 1):
            connection.executescript(
                f"BEGIN IMMEDIATE; {script};"
                f" PRAGMA application_id={_APPLICATION_ID}; PRAGMA user_version={number}; COMMIT"
            )
