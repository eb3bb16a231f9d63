"""Telling what is wrong with the file from what SQLite and the system raise."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from bot.db.errors import Fault, StorageError

_FAULTS = {
    sqlite3.SQLITE_BUSY: Fault.IN_USE,
    sqlite3.SQLITE_CORRUPT: Fault.DAMAGED,
    sqlite3.SQLITE_NOTADB: Fault.DAMAGED,
    sqlite3.SQLITE_FULL: Fault.FULL,
    sqlite3.SQLITE_READONLY: Fault.UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: Fault.UNWRITABLE,
    sqlite3.SQLITE_PERM: Fault.UNWRITABLE,
    sqlite3.SQLITE_IOERR: Fault.UNWRITABLE,
}


@contextmanager
def naming_faults(path: Path) -> Iterator[None]:
    """An error whose cause is the program and not the file passes unchanged."""
    try:
        yield
    except OSError as error:
        kind = Fault.FULL if error.errno == errno.ENOSPC else Fault.UNWRITABLE
        raise StorageError(kind, path, str(error)) from error
    except (sqlite3.Error, DBAPIError) as error:
        cause = getattr(error, "orig", error)
        if fault := _FAULTS.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF):
            raise StorageError(fault, path, str(cause)) from error
        raise
