"""What moderators do. Each correction is drafted as a preview, and carried out once when confirmed."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.db.database import Reader, Transaction
from bot.economy import ledger, reversals
from bot.economy.ledger import Reason, Transfer
from bot.economy.refusals import DeclinedError, No
from bot.economy.reversals import Move, Plan
from bot.members import accounts

PREVIEW_SECONDS = 15 * 60


class Action(StrEnum):
    ADJUST = "adjust"
    FREEZE = "freeze"
    THAW = "thaw"
    REVERSE_GIFT = "reverse-gift"
    REVERSE_GAME = "reverse-game"
    END_TABLE = "end-table"


@dataclass(frozen=True)
class Correction:
    server: int
    moderator: int
    action: Action
    subject: int
    """An account, a gift's entry or a table, as the action says."""
    note: str | None
    """The moderator's reason. None once a member whom it concerned has been erased."""
    beans: int = 0
    """An adjustment's signed amount, or all that a reversal moves."""
    id: int = 0
    confirmed: float | None = None


_COLUMNS = "server, moderator, action, subject, note, beans, id, confirmed"
_ON_A_MEMBER = "action IN ('adjust', 'freeze', 'thaw')"

CONCERNING = f"""(
    {_ON_A_MEMBER} AND subject = ?1
    OR action = 'reverse-gift' AND subject IN (SELECT id FROM transfers WHERE source = ?1 OR target = ?1)
    OR action IN ('reverse-game', 'end-table') AND subject IN (SELECT table_id FROM seats WHERE account = ?1)
)"""
"""The condition that a correction touched account `?1`."""


async def draft(tx: Transaction, wanted: Correction, now: float) -> tuple[Correction, Plan]:
    """Store a preview, and say what confirming it would move."""
    plan = await _plan(tx, wanted)
    beans = wanted.beans if wanted.action is Action.ADJUST else plan.beans
    number = await tx.value(
        "INSERT INTO corrections (server, moderator, action, subject, note, beans, drafted)"
        " VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
        (wanted.server, wanted.moderator, wanted.action, wanted.subject, wanted.note, beans, now),
    )
    return replace(wanted, beans=beans, id=number), plan


async def pending(reader: Reader, server: int, number: int, now: float) -> Correction:
    found = await _select(
        reader,
        "id = ? AND server = ? AND (confirmed IS NOT NULL OR drafted > ?)",
        (number, server, now - PREVIEW_SECONDS),
    )
    if not found:
        raise DeclinedError(No.PREVIEW_EXPIRED)
    if found[0].confirmed is not None:
        raise DeclinedError(No.ALREADY_DONE)
    return found[0]


async def confirm(tx: Transaction, server: int, number: int, now: float) -> Plan:
    """Do just what the preview said, or nothing. Ending a table is for `bot.tables`, and is only recorded."""
    correction = await pending(tx, server, number, now)
    action, subject = correction.action, correction.subject
    await tx.run("UPDATE corrections SET confirmed = ? WHERE id = ?", (now, number))
    if action is Action.END_TABLE:
        return await _refunds(tx, subject)
    plan = await _plan(tx, correction)
    if plan.beans != abs(correction.beans):
        raise DeclinedError(No.PREVIEW_OUTDATED)
    reason = Reason.ADJUSTMENT if action is Action.ADJUST else Reason.REVERSAL
    for place, move in enumerate(plan.moves):
        key = f"correction:{number}:{place}"
        transfer = Transfer(
            key, move.source, move.target, move.beans, reason, move.table_id, number, move.undoes
        )
        await ledger.post(tx, server, transfer, now)
    if action in (Action.FREEZE, Action.THAW):
        await tx.run("UPDATE members SET frozen = ? WHERE account = ?", (action is Action.FREEZE, subject))
    elif action is Action.REVERSE_GAME:
        await tx.run("UPDATE seats SET ended = NULL WHERE table_id = ?", (subject,))
    return plan


async def discard(tx: Transaction, number: int) -> bool:
    """False if it is no longer a preview."""
    return bool(
        await tx.one("DELETE FROM corrections WHERE id = ? AND confirmed IS NULL RETURNING 1", (number,))
    )


async def discard_expired(tx: Transaction, now: float) -> None:
    await tx.run("DELETE FROM corrections WHERE confirmed IS NULL AND drafted <= ?", (now - PREVIEW_SECONDS,))


async def concerning(reader: Reader, server: int, account: int) -> list[Correction]:
    """Those carried out that touched this account, newest first."""
    return await _select(reader, f"server = ?2 AND confirmed IS NOT NULL AND {CONCERNING}", (account, server))


async def reason_for_freeze(reader: Reader, server: int, account: int) -> str | None:
    freezes = [each for each in await concerning(reader, server, account) if each.action is Action.FREEZE]
    return max(freezes, key=lambda freeze: freeze.id).note if freezes else None


async def made_by(reader: Reader, server: int, account: int) -> list[Correction]:
    return await _select(reader, "server = ? AND moderator = ? AND confirmed IS NOT NULL", (server, account))


async def _select(reader: Reader, condition: str, parameters: tuple[object, ...]) -> list[Correction]:
    rows = await reader.all(
        f"SELECT {_COLUMNS} FROM corrections WHERE {condition} ORDER BY id DESC", parameters
    )
    return [Correction(server, by, Action(action), *rest) for server, by, action, *rest in rows]


async def _plan(tx: Transaction, correction: Correction) -> Plan:
    server, action, subject = correction.server, correction.action, correction.subject
    if action is Action.REVERSE_GIFT:
        return await reversals.of_gift(tx, server, subject)
    if action not in (Action.REVERSE_GAME, Action.END_TABLE):
        return await _plan_for_member(tx, correction)
    phase = await tx.value("SELECT phase FROM tables WHERE id = ? AND server = ?", (subject, server))
    if phase is None:
        raise DeclinedError(No.NO_SUCH_TABLE)
    if action is Action.REVERSE_GAME:
        return await reversals.of_game(tx, server, subject)
    if phase not in ("lobby", "playing"):
        raise DeclinedError(No.TABLE_IS_OVER)
    return await _refunds(tx, subject)


async def _refunds(reader: Reader, table_id: int) -> Plan:
    """What closing a table sends back."""
    paid = [
        t for reason in (Reason.HOLD, Reason.ITEM) for t in await ledger.of_table(reader, table_id, reason)
    ]
    return Plan(tuple(Move(transfer.target, transfer.source, transfer.amount) for transfer in paid))


async def _plan_for_member(tx: Transaction, correction: Correction) -> Plan:
    account, beans = correction.subject, correction.beans
    if not await accounts.is_in(tx, correction.server, account):
        raise DeclinedError(No.NO_ACCOUNT)
    if correction.action is not Action.ADJUST:
        frozen = (await accounts.by_account(tx, [account]))[account].frozen
        if frozen == (correction.action is Action.FREEZE):
            raise DeclinedError(No.ALREADY_FROZEN if frozen else No.NOT_FROZEN)
        return Plan()
    ledger.check_amount(abs(beans))
    free = (await ledger.balance(tx, account)).free
    if free + beans < 0:
        raise DeclinedError(No.NOT_ENOUGH_FREE, free)
    house = await ledger.house(tx, correction.server)
    return Plan((Move(house, account, beans) if beans > 0 else Move(account, house, -beans),))
