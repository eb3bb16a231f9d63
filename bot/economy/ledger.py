"""The double-entry ledger. Every movement of beans is one immutable transfer between two accounts."""

from dataclasses import astuple, dataclass
from enum import StrEnum
from typing import Literal

from bot.db.database import Reader, Transaction

MAX_AMOUNT = 1_000_000_000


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


class AmountError(ValueError):
    """The amount is not between 1 and `MAX_AMOUNT`."""


class NotEnoughBeansError(Exception):
    def __init__(self, account: int, lacking: int) -> None:
        super().__init__(f"account {account} lacks {lacking} beans")
        self.account = account
        self.lacking = lacking


async def open_account(tx: Transaction, server: int, kind: Literal["member", "house", "hold"]) -> int:
    return int(
        await tx.value("INSERT INTO accounts (server, kind) VALUES (?, ?) RETURNING id", (server, kind))
    )


async def house(tx: Transaction, server: int) -> int:
    """The account that grants come from, and the only one that may be negative."""
    account: int | None = await tx.value(
        "SELECT id FROM accounts WHERE server = ? AND kind = 'house'", (server,)
    )
    return account or await open_account(tx, server, "house")


async def balance(reader: Reader, account: int) -> Balance:
    (row,) = await reader.all("SELECT balance, held, granted FROM accounts WHERE id = ?", (account,))
    return Balance(*row)


def check_amount(amount: int) -> None:
    if not 0 < amount <= MAX_AMOUNT:
        raise AmountError(amount)


async def is_posted(reader: Reader, server: int, key: str) -> bool:
    return bool(await reader.value("SELECT 1 FROM transfers WHERE server = ? AND key = ?", (server, key)))


async def post(tx: Transaction, server: int, transfer: Transfer, at: float) -> bool:
    """Make the transfer. False, with nothing changed, if its key has been used."""
    source, target, amount, reason = transfer.source, transfer.target, transfer.amount, transfer.reason
    check_amount(amount)
    if await is_posted(tx, server, transfer.key):
        return False
    rows = await tx.all(
        "SELECT id, kind, balance FROM accounts WHERE id IN (?, ?) AND +server = ?", (source, target, server)
    )
    if len(rows) != 2:
        raise ValueError(f"{transfer} is not between two accounts of server {server}")
    payer = next(row for row in rows if row["id"] == source)
    if payer["kind"] != "house" and payer["balance"] < amount:
        raise NotEnoughBeansError(source, amount - payer["balance"])
    await tx.run(
        "INSERT INTO transfers (server, at, key, source, target, amount, reason, table_id, cause, undoes)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (server, at, *astuple(transfer)),
    )
    await tx.run(
        "UPDATE accounts SET balance = balance - ?, held = held + ? WHERE id = ?",
        (amount, amount * (reason is Reason.HOLD), source),
    )
    await tx.run(
        "UPDATE accounts SET balance = balance + ?, held = held - ?, granted = granted + ? WHERE id = ?",
        (amount, amount * (reason is Reason.RELEASE), amount * (reason in GRANTS), target),
    )
    return True


async def of_table(reader: Reader, table_id: int, reason: Reason) -> list[Transfer]:
    rows = await reader.all(
        "SELECT key, source, target, amount FROM transfers WHERE table_id = ? AND reason = ? ORDER BY id",
        (table_id, reason),
    )
    return [Transfer(key, source, target, amount, reason, table_id) for key, source, target, amount in rows]
