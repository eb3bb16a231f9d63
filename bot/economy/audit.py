"""Rebuilding every balance, hold and total from the entries, to see whether the stored ones agree."""

from dataclasses import dataclass
from pathlib import Path

from bot.db import backup
from bot.economy.ledger import GRANTS
from bot.refusal import Cause
from bot.text.languages import N_


class Check(Cause):
    BALANCE = N_("Account {subject} has a balance of {found}, but its entries make {expected}.")
    HELD = N_("Account {subject} has {found} held, but its entries make {expected}.")
    GRANTED = N_("Account {subject} has {found} in grants, but its entries make {expected}.")
    WINS = N_("Account {subject} has a win count of {found}, but its games make {expected}.")
    WINNINGS = N_("Account {subject} has winnings of {found}, but its games make {expected}.")
    SUM = N_("The accounts add up to {found}, and should add up to {expected}.")
    POT = N_("Table {subject} holds {found}, and should hold {expected}.")
    PAYOUT = N_("Table {subject} paid a player {found}, but their result says {expected}.")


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
