"""The rows of tables, their seats and their steps."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields

from bot.db.operations import Reader, Transaction, read, transaction
from bot.refusal import RefusalError
from bot.tables.model import OPEN_PHASES, Autopilot, Phase, Table
from bot.tables.records.record import Step
from bot.tables.refusals import TableCause
from bot.tables.storage import codec

# If whoever made a change has not shown it by then, the clock does.
SECONDS_TO_SHOW = 10


@dataclass(frozen=True)
class Posting:
    """What Discord shows of a table."""

    message: int | None = None
    shown: int = 0
    """The version of the table that the message shows."""
    failures: int = 0
    """Attempts to show it that have failed in a row."""
    ping: int | None = None
    """The reminder's message, until it is deleted."""
    pinged: int | None = None
    """The decision that the last reminder was about."""
    idle: bool = True
    """The board has moved down since it last changed, so it does not chase the chat."""
    failing_since: float | None = None
    """The first of the failures, or the last click among them."""


@dataclass(frozen=True)
class Place:
    """Where a table is."""

    table_id: int
    server: int
    channel: int
    message: int | None
    phase: str


_POSTING = [field.name for field in fields(Posting)]
_PLACES = "SELECT id, server, channel, message, phase FROM tables"
_IS_OPEN = f"phase IN {tuple(map(str, OPEN_PHASES))}"


def create(tx: Transaction, server: int, channel: int, secret: bytes) -> int:
    """Reserve an id. The same transaction must `update` the table."""
    return tx.insert("tables", server=server, channel=channel, phase="", version=0, data="", secret=secret)


def load(reader: Reader, table_id: int, server: int | None = None) -> tuple[Table, Posting, str | None]:
    """With its posting and its server's language. Given a server, other servers' tables do not exist."""
    query = f"""SELECT data, json_extract(settings, '$.language'), {", ".join(_POSTING)}
        FROM tables JOIN servers ON servers.id = server
        WHERE tables.id = ? AND server = coalesce(?, server)"""
    if not (row := reader.one(query, table_id, server)):
        raise RefusalError(TableCause.NO_SUCH_TABLE)
    return codec.decode(row[0]), Posting(*row[2:]), row[1]


def secret_of(reader: Reader, table_id: int) -> bytes:
    return bytes(reader.value("SELECT secret FROM tables WHERE id = ?", table_id))


def update(tx: Transaction, table: Table, read_as: int, now: float) -> None:
    """Refuses if the stored version is no longer the one that was read."""
    query = "UPDATE tables SET phase = ?, version = ?, data = ?, wake = ? WHERE id = ? AND version = ?"
    data, wake = codec.encode(table), now + SECONDS_TO_SHOW
    if not tx.run(query, table.phase, table.version, data, wake, table.id, read_as):
        raise RefusalError(TableCause.STALE)


def update_unseen(tx: Transaction, table: Table) -> None:
    """For a change that the message does not show."""
    tx.run("UPDATE tables SET data = ? WHERE id = ?", codec.encode(table), table.id)


def mark_outdated(tx: Transaction, table_id: int, now: float) -> None:
    """For a change outside the table that its message does show."""
    tx.run("UPDATE tables SET shown = 0, wake = ? WHERE id = ?", now + SECONDS_TO_SHOW, table_id)


@transaction
def save_posting(tx: Transaction, table: Table, posting: Posting, wake: float | None) -> None:
    """`wake` was worked out for this version of the table, and is dropped if it has changed since."""
    columns = ", ".join(f"{column} = ?" for column in _POSTING)
    query = f"UPDATE tables SET {columns}, wake = iif(version = ?, ?, wake) WHERE id = ?"
    tx.run(query, *astuple(posting), table.version, wake, table.id)


def set_seats(tx: Transaction, table: Table) -> None:
    tx.run("DELETE FROM seats WHERE table_id = ?", table.id)
    for account in table.accounts:
        tx.insert("seats", table_id=table.id, account=account)


def add_steps(tx: Transaction, table: Table, steps: Sequence[Step]) -> None:
    first, listed = table.started_game.decision - len(steps), ",".join(step.as_json() for step in steps)
    tx.insert("steps", table_id=table.id, first=first, steps=f"[{listed}]")


def steps(reader: Reader, table_id: int) -> list[object]:
    batches = reader.column("SELECT steps FROM steps WHERE table_id = ? ORDER BY first", table_id)
    return [step for batch in batches for step in json.loads(batch)]


@read
def due(reader: Reader, now: float) -> tuple[list[Place], float | None]:
    """The tables that the clock must look at now, and when the next is due."""
    places = [Place(*row) for row in reader.all(f"{_PLACES} WHERE wake <= ? ORDER BY wake", now)]
    return places, reader.value("SELECT min(wake) FROM tables WHERE wake > ?", now)


@read
def open_places(reader: Reader, server: int | None = None) -> list[Place]:
    """One server's open tables, or every server's, newest first."""
    scope = "server IN (SELECT id FROM servers)" if server is None else f"server = {server:d}"
    return [Place(*row) for row in reader.all(f"{_PLACES} WHERE {_IS_OPEN} AND {scope} ORDER BY id DESC")]


def open_tables_of(reader: Reader, account: int) -> list[Table]:
    """Where the account has a seat, newest first."""
    query = f"SELECT data FROM seats JOIN tables ON id = table_id WHERE account = ? AND {_IS_OPEN}"
    return [codec.decode(data) for data in reader.column(f"{query} ORDER BY table_id DESC", account)]


def not_quit_by(reader: Reader, account: int) -> list[Table]:
    tables = open_tables_of(reader, account)
    return [t for t in tables if (seat := t.seat_of(account)) and seat.autopilot is not Autopilot.QUIT]


@read
def last_finished(reader: Reader, account: int) -> int | None:
    query = "SELECT max(id) FROM seats JOIN tables ON id = table_id WHERE account = ? AND phase = ?"
    table_id: int | None = reader.value(query, account, Phase.FINISHED)
    return table_id


tables_of = read(open_tables_of)
