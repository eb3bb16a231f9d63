"""The rows of Flying Chess tables. What is inside their JSON is for `bot.tables` to know."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from bot.db.database import Reader, Transaction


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


@dataclass(frozen=True)
class TableRow:
    data: str
    secret: bytes
    posting: Posting


@dataclass(frozen=True)
class Place:
    """Where a table is."""

    table_id: int
    server: int
    channel: int
    message: int | None


@dataclass(frozen=True)
class Result:
    account: int
    won: bool
    ranked: bool
    captures: int
    beans: int


@dataclass(frozen=True)
class Career:
    games: int
    wins: int
    captures: int
    beans: int


_PLACES = "SELECT id, server, channel, message FROM tables"
_IN_PHASES = "phase IN (SELECT value FROM json_each(?))"


async def create(tx: Transaction, server: int, channel: int, secret: bytes) -> int:
    """Reserve an id. The same transaction must `save` the table."""
    table_id: int = await tx.value(
        "INSERT INTO tables (server, channel, phase, version, data, secret)"
        " VALUES (?, ?, '', 0, '', ?) RETURNING id",
        (server, channel, secret),
    )
    return table_id


async def load(reader: Reader, table_id: int) -> TableRow | None:
    row = await reader.one(
        "SELECT data, secret, message, shown, failures, ping, pinged FROM tables WHERE id = ?", (table_id,)
    )
    return TableRow(row["data"], row["secret"], Posting(*row[2:])) if row else None


async def save(tx: Transaction, table_id: int, phase: str, version: int, data: str, wake: float) -> None:
    await tx.run(
        "UPDATE tables SET phase = ?, version = ?, data = ?, wake = ? WHERE id = ?",
        (phase, version, data, wake, table_id),
    )


async def save_data(tx: Transaction, table_id: int, data: str) -> None:
    """For a change that the message does not show."""
    await tx.run("UPDATE tables SET data = ? WHERE id = ?", (data, table_id))


async def save_posting(
    tx: Transaction, table_id: int, posting: Posting, version: int, wake: float | None
) -> None:
    """`wake` was worked out for `version`, and is dropped if the table has changed since."""
    await tx.run(
        "UPDATE tables SET message = ?, shown = ?, failures = ?, ping = ?, pinged = ?,"
        " wake = iif(version = ?, ?, wake) WHERE id = ?",
        (
            posting.message,
            posting.shown,
            posting.failures,
            posting.ping,
            posting.pinged,
            version,
            wake,
            table_id,
        ),
    )


async def set_hold(tx: Transaction, table_id: int, account: int) -> None:
    await tx.run("UPDATE tables SET hold = ? WHERE id = ?", (account, table_id))


async def set_seats(tx: Transaction, table_id: int, accounts: Sequence[int]) -> None:
    await tx.run("DELETE FROM seats WHERE table_id = ?", (table_id,))
    await tx.run(
        "INSERT INTO seats (table_id, account) SELECT ?, value FROM json_each(?)",
        (table_id, json.dumps(accounts)),
    )


async def save_result(tx: Transaction, table_id: int, result: Result, ended: float) -> None:
    await tx.run(
        "UPDATE seats SET won = ?, ranked = ?, captures = ?, beans = ?, ended = ?"
        " WHERE account = ? AND table_id = ?",
        (result.won, result.ranked, result.captures, result.beans, ended, result.account, table_id),
    )


async def add_steps(tx: Transaction, table_id: int, first: int, steps: Sequence[str]) -> None:
    await tx.run(
        "INSERT INTO steps (table_id, first, steps) VALUES (?, ?, ?)",
        (table_id, first, f"[{','.join(steps)}]"),
    )


async def steps(reader: Reader, table_id: int) -> list[object]:
    rows = await reader.all("SELECT steps FROM steps WHERE table_id = ? ORDER BY first", (table_id,))
    return [step for row in rows for step in json.loads(row["steps"])]


async def due(reader: Reader, now: float) -> list[Place]:
    return [Place(*row) for row in await reader.all(f"{_PLACES} WHERE wake <= ? ORDER BY wake", (now,))]


async def first_wake_after(reader: Reader, now: float) -> float | None:
    wake: float | None = await reader.value("SELECT min(wake) FROM tables WHERE wake > ?", (now,))
    return wake


async def places(reader: Reader, phases: Sequence[str], server: int | None = None) -> list[Place]:
    """The tables in these phases, newest first: one server's, or every server's."""
    scope = "server IN (SELECT id FROM servers)" if server is None else "server = ?"
    rows = await reader.all(
        f"{_PLACES} WHERE {_IN_PHASES} AND {scope} ORDER BY id DESC",
        (json.dumps(phases),) if server is None else (json.dumps(phases), server),
    )
    return [Place(*row) for row in rows]


async def places_of(reader: Reader, account: int, phases: Sequence[str], limit: int = -1) -> list[Place]:
    """The tables in these phases where this account has a seat, newest first."""
    rows = await reader.all(
        f"{_PLACES} JOIN seats ON table_id = id WHERE account = ? AND {_IN_PHASES}"
        " ORDER BY table_id DESC LIMIT ?",
        (account, json.dumps(phases), limit),
    )
    return [Place(*row) for row in rows]


async def career(reader: Reader, account: int) -> Career:
    (row,) = await reader.all(
        "SELECT count(*), total(won), total(captures), total(beans) FROM seats"
        " WHERE account = ? AND ended IS NOT NULL",
        (account,),
    )
    return Career(*map(int, row))
