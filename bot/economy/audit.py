"""Rebuilding every balance, hold and total from the entries, to see whether the stored ones agree."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from bot.db import backup
from bot.economy.ledger import GRANTS


class Check(Enum):
    """The subject of a finding is an account, unless it says otherwise here."""

    BALANCE = auto()
    HELD = auto()
    GRANTED = auto()
    WINS = auto()
    WINNINGS = auto()
    SUM = auto()
    """Of a server's accounts."""
    POT = auto()
    """What is in a table's hold."""
    PAYOUT = auto()
    """What a table paid one of its players, against their result."""


@dataclass(frozen=True)
class Finding:
    check: Check
    server: int
    subject: int
    found: int
    expected: int


@dataclass(frozen=True)
class Report:
    accounts: int
    entries: int
    findings: list[Finding]


def _sum(side: str, condition: str = "1", account: str = "accounts.id") -> str:
    return f"(SELECT coalesce(sum(amount), 0) FROM transfers WHERE {side} = {account} AND {condition})"


_HOLD, _RELEASE = "reason = 'hold'", "reason = 'release'"
_GRANT = f"reason IN ({', '.join(repr(reason.value) for reason in GRANTS)})"
_PAID = "reason = 'payout' AND table_id = seats.table_id"

# Each gives rows of: server, subject, found, expected.
_QUERIES = {
    Check.BALANCE: f"SELECT server, id, balance, {_sum('target')} - {_sum('source')} FROM accounts",
    Check.HELD: f"""
        SELECT server, id, held, {_sum("source", _HOLD)} - {_sum("target", _RELEASE)} FROM accounts""",
    Check.GRANTED: f"SELECT server, id, granted, {_sum('target', _GRANT)} FROM accounts",
    Check.WINS: """
        SELECT server, id, wins,
            (SELECT count(*) FROM seats WHERE account = accounts.id AND won AND ranked AND ended IS NOT NULL)
        FROM accounts""",
    Check.WINNINGS: """
        SELECT server, id, (SELECT coalesce(sum(beans), 0) FROM winnings WHERE account = accounts.id),
            (SELECT coalesce(sum(beans), 0) FROM seats WHERE account = accounts.id AND ended IS NOT NULL)
        FROM accounts WHERE kind = 'member'""",
    Check.SUM: "SELECT server, server, sum(balance), 0 FROM accounts GROUP BY server",
    Check.POT: f"""
        SELECT tables.server, tables.id, balance, iif(phase = 'playing', {_sum("target", _HOLD)}, 0)
        FROM tables JOIN accounts ON accounts.id = hold""",
    # The plus signs steer SQLite to a table's few entries, and away from a player's many.
    Check.PAYOUT: f"""
        SELECT server, id, {_sum("+target", _PAID, "account")} - {_sum("+source", _PAID, "account")},
            coalesce(beans, 0)
        FROM seats JOIN tables ON id = seats.table_id""",
}


def audit(path: Path) -> Report:
    """Safe beside a running bot, as it reads one moment of the file. Raises as `backup.reading` does."""
    backup.check_pages(path)
    with backup.reading(path) as connection:
        connection.execute("BEGIN")
        findings = [
            Finding(check, server, subject, found, expected)
            for check, query in _QUERIES.items()
            for server, subject, found, expected in connection.execute(query)
            if found != expected
        ]
        counts = "SELECT (SELECT count(*) FROM accounts), (SELECT count(*) FROM transfers)"
        accounts, entries = connection.execute(counts).fetchone()
    return Report(accounts, entries, findings)
