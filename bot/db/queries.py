"""What a function of queries sees of a connection, whichever database is behind it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeAlias

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from bot.db.errors import StorageError
from bot.db.shards import EVERY_SHARD, Shards

Row: TypeAlias = sa.Row[*tuple[Any, ...]]


def total(values: sa.ColumnElement[Any]) -> sa.ColumnElement[int]:
    """Their sum as a whole number, and 0 for no rows."""
    return sa.cast(sa.func.coalesce(sa.func.sum(values), 0), sa.BigInteger)


def unindexed(column: sa.ColumnElement[int]) -> sa.ColumnElement[int]:
    """Steers the planner away from this column's index, to one that finds fewer rows."""
    return column + 0


class Reader:
    """Building a statement costs more than running it. On a click's path, build it once, with `bindparam`."""

    def __init__(
        self,
        connection: sa.Connection,
        naming_faults: Callable[[], AbstractContextManager[None]],
        shards: Shards = EVERY_SHARD,
    ) -> None:
        self.connection = connection
        """For `bot.db` alone."""
        self.shards = shards
        self._naming_faults = naming_faults

    def all(self, query: sa.Executable, /, **parameters: object) -> Sequence[Row]:
        with self._naming_faults():
            return self.connection.execute(query, parameters).all()

    def one(self, query: sa.Executable, /, **parameters: object) -> Row | None:
        return next(iter(self.all(query, **parameters)), None)

    def value(self, query: sa.Executable, /, **parameters: object) -> Any:
        """The first column of the first row, or None."""
        return next(iter(self.column(query, **parameters)), None)

    def column(self, query: sa.Executable, /, **parameters: object) -> list[Any]:
        return [row[0] for row in self.all(query, **parameters)]

    def has(self, table: sa.Table, /, *conditions: sa.ColumnElement[bool], **equal: object) -> bool:
        return bool(
            self.value(sa.select(1).select_from(table).filter_by(**equal).where(*conditions).limit(1))
        )

    @contextmanager
    def begun(self) -> Iterator[None]:
        with self._naming_faults(), self.connection.begin():
            yield


class Transaction(Reader):
    outdated: set[int | None]
    """Servers, or None for all."""

    def run(self, statement: sa.Executable, /, **parameters: object) -> int:
        """Gives the number of rows that it changed."""
        with self._naming_faults():
            return self.connection.execute(statement, parameters).rowcount

    def run_each(self, statement: sa.Executable, parameters: Sequence[Mapping[str, object]]) -> None:
        """Once for each set of parameters, which must all have the same names."""
        with self._naming_faults():
            self.connection.execute(statement, parameters)

    def insert(self, table: sa.Table, /, **values: object) -> int:
        """Gives the new row's id, where the table numbers its rows."""
        with self._naming_faults():
            key = self.connection.execute(table.insert(), values).inserted_primary_key
        return key[0] if key and table.autoincrement_column is not None else 0

    def put(self, table: sa.Table, /, **values: object) -> None:
        """Insert the row. If its key is taken, set the other values in the row that has it."""
        insert = (sqlite if self.connection.dialect.name == "sqlite" else postgresql).insert(table)
        key = table.primary_key.columns
        if changes := {name: insert.excluded[name] for name in values if name not in key}:
            self.run(insert.on_conflict_do_update(index_elements=key, set_=changes), **values)
        else:
            self.run(insert.on_conflict_do_nothing(), **values)

    def outdate(self, server: int | None) -> None:
        """Say that what is held in memory of this server's tables, members or settings is no longer true."""
        self.outdated.add(server)

    @contextmanager
    def savepoint(self, *, keep: bool = True) -> Iterator[None]:
        """What is done inside is undone if it raises. With `keep=False` it is undone anyway, as a trial."""
        self.run(_SAVEPOINT)
        try:
            yield
        except StorageError:
            raise  # The whole transaction is lost, and may have been rolled back already.
        except BaseException:
            self._leave_savepoint(keep=False)
            raise
        self._leave_savepoint(keep=keep)

    def _leave_savepoint(self, *, keep: bool) -> None:
        if not keep:
            self.run(_ROLL_BACK)
        self.run(_RELEASE)


# SQLAlchemy's own savepoints each have a new name, and so are compiled and prepared anew.
_SAVEPOINT, _ROLL_BACK, _RELEASE = (
    sa.text(f"{verb} part") for verb in ("SAVEPOINT", "ROLLBACK TO", "RELEASE")
)
