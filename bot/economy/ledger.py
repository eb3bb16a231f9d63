"""The double-entry ledger. Every movement of beans is one immutable transfer between two accounts."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from bot.db.operations import Reader, Transaction
from bot.economy.refusals import BeansCause
from bot.members.servers import MAX_AMOUNT
from bot.refusal import RefusalError


class Reason(StrEnum):
    START = "start"
    HOLD = "hold"
    RELEASE = "release"
    PAYOUT = "payout"
    ITEM = "item"
    REFUND = "refund"
    DAILY = "daily"
    GIFT = "gift"
    ADJUSTMENT = "adjustment"
    REVERSAL = "reversal"
    ERASURE = "erasure"


GRANTS = (Reason.START, Reason.DAILY)


@dataclass(frozen=True)
class Transfer:
    key: str
    """Unique in its server, so that doing a transfer twice does it once."""
    source: int
    target: int
    amount: int
    reason: Reason
    table_id: int | None = None
    cause: int | None = None
    """The moderator's correction that made it."""
    undoes: int | None = None


@dataclass(frozen=True)
class Balance:
    free: int
    held: int
    granted: int

    @property
    def total(self) -> int:
        return self.free + self.held

    @property
    def giveable(self) -> int:
        """Only beans above all grants, so that second accounts cannot pass their grants on."""
        return max(0, min(self.free, self.total - self.granted))


def open_account(tx: Transaction, server: int, kind: Literal["member", "house", "hold"]) -> int:
    return tx.insert("accounts", server=server, kind=kind)


def house(tx: Transaction, server: int) -> int:
    """The account that grants come from, and the only one that may be negative."""
    account: int | None = tx.value("SELECT id FROM accounts WHERE server = ? AND kind = 'house'", server)
    return account or open_account(tx, server, "house")


def balance(reader: Reader, account: int) -> Balance:
    (row,) = reader.all("SELECT balance, held, granted FROM accounts WHERE id = ?", account)
    return Balance(*row)


def check_amount(amount: int) -> None:
    if not 0 < amount <= MAX_AMOUNT:
        raise RefusalError(BeansCause.BAD_AMOUNT, most=MAX_AMOUNT)


def is_posted(reader: Reader, server: int, key: str) -> bool:
    return bool(reader.value("SELECT 1 FROM transfers WHERE server = ? AND key = ?", server, key))


def post(tx: Transaction, server: int, transfer: Transfer, at: float) -> bool:
    """Make the transfer. False, with nothing changed, if its key has been used."""
    source, target, amount, reason = transfer.source, transfer.target, transfer.amount, transfer.reason
    check_amount(amount)
    if is_posted(tx, server, transfer.key):
        return False
    rows = tx.all("SELECT * FROM accounts WHERE id IN (?, ?) AND +server = ?", source, target, server)
    if len(rows) != 2:
        raise ValueError(f"{transfer} is not between two accounts of server {server}")
    payer = next(row for row in rows if row["id"] == source)
    if payer["kind"] != "house" and payer["balance"] < amount:
        raise RefusalError(BeansCause.NOT_ENOUGH_FREE, beans=payer["balance"])
    tx.insert("transfers", server=server, at=at, **vars(transfer))
    change = "UPDATE accounts SET balance = balance + ?, held = held + ?, granted = granted + ? WHERE id = ?"
    tx.run(change, -amount, amount * (reason is Reason.HOLD), 0, source)
    tx.run(change, amount, -amount * (reason is Reason.RELEASE), amount * (reason in GRANTS), target)
    return True


def of_table(reader: Reader, table_id: int, reason: Reason) -> list[Transfer]:
    query = "SELECT key, source, target, amount FROM transfers WHERE table_id = ? AND reason = ? ORDER BY id"
    rows = reader.all(query, table_id, reason)
    return [Transfer(key, source, target, amount, reason, table_id) for key, source, target, amount in rows]
