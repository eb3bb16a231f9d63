"""Working out how to undo a gift or a game with new entries."""

from dataclasses import dataclass
from sqlite3 import Row

from bot.db.operations import Transaction
from bot.economy import ledger
from bot.economy.ledger import Reason
from bot.economy.refusals import BeansCause
from bot.members import accounts
from bot.refusal import RefusalError

_UNDOABLE = """
    SELECT id, source, target, table_id,
        amount - (SELECT coalesce(sum(amount), 0) FROM transfers WHERE undoes = original.id) AS outstanding
    FROM transfers AS original"""


@dataclass(frozen=True)
class Move:
    source: int
    target: int
    amount: int
    table_id: int | None = None
    undoes: int | None = None


@dataclass(frozen=True)
class Plan:
    moves: tuple[Move, ...] = ()
    short: int = 0
    """Beans that cannot be taken back yet, as whoever got them has too few free."""


def of_gift(tx: Transaction, server: int, entry: int) -> Plan:
    gift = tx.all(f"{_UNDOABLE} WHERE id = ? AND server = ? AND reason = ?", entry, server, Reason.GIFT)
    if not gift:
        raise RefusalError(BeansCause.NO_SUCH_GIFT)
    return _worth_doing(_undo(tx, server, gift))


def of_game(tx: Transaction, server: int, table_id: int) -> Plan:
    """Items come first, so that a winner's refund helps to pay the losers back."""
    if not tx.one("SELECT 1 FROM seats WHERE table_id = ? AND won IS NOT NULL", table_id):
        raise RefusalError(BeansCause.NO_RESULT)
    paid = f"{_UNDOABLE} WHERE table_id = ? AND reason IN (?, ?) ORDER BY id"
    plan = _undo(tx, server, tx.all(paid, table_id, Reason.ITEM, Reason.PAYOUT))
    still_counts = tx.one("SELECT 1 FROM seats WHERE table_id = ? AND ended IS NOT NULL", table_id)
    return plan if still_counts else _worth_doing(plan)


def _undo(tx: Transaction, server: int, transfers: list[Row]) -> Plan:
    """Nobody is put in debt. The house stands in for erased members, as it has their beans."""
    house = ledger.house(tx, server)
    people = accounts.by_account(tx, {row[side] for row in transfers for side in ("source", "target")})
    free = {account: ledger.balance(tx, account).free for account in people}
    moves, short = [], 0
    for row in transfers:
        payer, payee = (row[side] if row[side] in people else house for side in ("target", "source"))
        if payer == payee:
            continue
        beans = min(row["outstanding"], free.get(payer, row["outstanding"]))
        short += row["outstanding"] - beans
        for account, change in ((payer, -beans), (payee, beans)):
            if account in free:
                free[account] += change
        if beans:
            moves.append(Move(payer, payee, beans, row["table_id"], row["id"]))
    return Plan(tuple(moves), short)


def _worth_doing(plan: Plan) -> Plan:
    if not plan.moves:
        raise RefusalError(BeansCause.NOTHING_TO_TAKE_BACK if plan.short else BeansCause.ALREADY_REVERSED)
    return plan
