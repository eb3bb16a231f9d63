"""The file's version, and bringing it up to date with Alembic.

A revision's id is its number, which `PRAGMA user_version` repeats so that any release can read it.
"""

import glob
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.db.errors import Fault, StorageError

MIGRATIONS = Path(__file__).with_name("migrations")
_APPLICATION_ID = int.from_bytes(b"WGBN", "big")
_STRICT_TABLES_SINCE = (3, 37)


def newest_version() -> int:
    return len(list(MIGRATIONS.glob("versions/*.py")))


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
    if version > newest_version():
        raise StorageError(Fault.NEWER, path)
    return int(version)


def old_copies(path: Path) -> list[Path]:
    """The copies that migrations have put aside."""
    return sorted(path.parent.glob(f"{glob.escape(path.name)}.v*.bak"))


def migrate(path: Path) -> None:
    """Bring the file up to date, whole or not at all, after copying it aside."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = version_of(connection, path)
        connection.execute("PRAGMA journal_mode=WAL")
        if 0 < version < newest_version():
            with closing(sqlite3.connect(f"{path}.v{version}.bak")) as copy:
                connection.backup(copy)
        if version < newest_version():
            # No later erasure would reach what a migration left in a free page.
            connection.execute("PRAGMA secure_delete=ON")
            _upgrade(connection, version)


def _upgrade(connection: sqlite3.Connection, version: int) -> None:
    # Imported here, as most starts have nothing to migrate and need not pay for them.
    from alembic import command, config
    from sqlalchemy import StaticPool, create_engine, exc

    engine = create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool)
    try:
        with engine.begin() as begun:
            begun.exec_driver_sql("BEGIN IMMEDIATE")
            settings = config.Config(attributes={"connection": begun})
            settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            if version == 1:  # Those files have no table of Alembic's.
                command.stamp(settings, "1")
            command.upgrade(settings, "head")
            begun.exec_driver_sql(f"PRAGMA application_id={_APPLICATION_ID}")
            begun.exec_driver_sql(f"PRAGMA user_version={newest_version()}")
    except exc.DBAPIError as error:
        raise error.orig or error from None
