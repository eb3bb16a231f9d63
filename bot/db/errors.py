"""What can be wrong with the database file, in terms that an operator can act on."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.refusal import Cause
from bot.text.languages import N_


class Fault(Cause):
    IN_USE = N_("Another program is using {path}, most likely Wingbean itself. Stop that one first.")
    NEWER = N_("{path} was written by a newer Wingbean. Upgrade this one, or restore an older backup.")
    FOREIGN = N_("{path} is another program's database. Set DATABASE_PATH to a different file.")
    DAMAGED = N_(
        "{path} is damaged, or is not a database. Keep a copy of it, then restore a backup "
        "or set DATABASE_PATH to a different file."
    )
    FULL = N_("The disk that holds {path} is full. Free some space, then start me again.")
    UNWRITABLE = N_(
        "I cannot write to {path} ({detail}). Let this user write to the file and its folder, "
        "or set DATABASE_PATH to a different place."
    )
    OLD_SQLITE = N_("This Python has SQLite {detail}, and I need 3.37 or later. Install a newer Python.")
    MISSING = N_("There is no database at {path}. Run this in the bot's folder, or set DATABASE_PATH.")


class StorageError(Exception):
    def __init__(self, fault: Fault, path: Path, detail: str = "") -> None:
        super().__init__(f"{path}: {fault.name} {detail}".rstrip())
        self.fault, self.path, self.detail = fault, path, detail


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
