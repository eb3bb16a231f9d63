"""What can be wrong with the database file, in terms that an operator can act on."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path


class Fault(Enum):
    IN_USE = auto()
    NEWER = auto()
    FOREIGN = auto()
    """An SQLite file that some other program made."""
    DAMAGED = auto()
    FULL = auto()
    UNWRITABLE = auto()
    OLD_SQLITE = auto()


class StorageError(Exception):
    def __init__(self, fault: Fault, path: Path, detail: str = "") -> None:
        super().__init__(f"{path}: {fault.name} {detail}".rstrip())
        self.fault = fault
        self.path = path
        self.detail = detail


_SQLITE_FAULTS = {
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
        cause = Fault.FULL if error.errno == errno.ENOSPC else Fault.UNWRITABLE
        raise StorageError(cause, path, str(error)) from error
    except sqlite3.Error as error:
        if fault := _SQLITE_FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise StorageError(fault, path, str(error)) from error
        raise
