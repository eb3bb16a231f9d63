"""What moderators do: carrying a correction out, and the record of those made."""

import json
from collections import Counter
from dataclasses import astuple, dataclass
from enum import StrEnum

from bot.db.operations import Reader, Transaction
from bot.economy import grants, ledger, reversals
from bot.economy.ledger import Reason, Transfer
from bot.economy.refusals import BeansCause
from bot.economy.reversals import Move, Plan
from bot.members import accounts
from bot.members.accounts import Member, Visitor
from bot.refusal import RefusalError


class Action(StrEnum):
    ADJUST = "adjust"
    FREEZE = "freeze"
    THAW = "thaw"
    REVERSE_GIFT = "reverse-gift"
    REVERSE_GAME = "reverse-game"
    END_TABLE = "end-table"


@dataclass(frozen=True)
class Proposal:
    moderator: Visitor
    action: Action
    subject: Visitor | int
    """A member, or the number of a gift's entry or of a table, as the action says."""
    note: str
    beans: int = 0
    """An adjustment's signed amount."""


@dataclass(frozen=True)
class Effect:
    """What a correction does."""

    changes: dict[Member, int]
    """The beans that each member gains or loses. One who is frozen or thawed is here with none."""
    short: int
    """Beans that cannot be taken back yet."""
    players: list[Member]
    """Those at a table that is ended."""
    has_started: bool
    digest: str
    """Differs whenever the rest does, in a way that a moderator would want to know."""


@dataclass(frozen=True)
class Correction:
    moderator: int
    action: Action
    subject: int
    """An account, a gift's entry or a table."""
    note: str | None
    """None once its moderator, or a member whom it concerned, has been erased."""
    beans: int
    confirmed: float


CONCERNING = """(
    action IN ('adjust', 'freeze', 'thaw') AND subject = ?1
    OR action = 'reverse-gift' AND subject IN (SELECT id FROM transfers WHERE source = ?1 OR target = ?1)
    OR action IN ('reverse-game', 'end-table') AND subject IN (SELECT table_id FROM seats WHERE account = ?1)
)"""
"""The condition that a correction touched account `?1`."""


def carry_out(tx: Transaction, proposal: Proposal, number: int, now: float) -> Effect:
    """Ending a table is only recorded: `bot.tables` must close it in the same transaction."""
    server, action = proposal.moderator.server, proposal.action
    moderator = grants.enrol(tx, proposal.moderator, now)
    changes: Counter[int] = Counter()
    phase, seated = "", []
    if isinstance(proposal.subject, Visitor):
        member = grants.enrol_other(tx, proposal.subject, now)
        if member is None:
            raise RefusalError(BeansCause.NO_ACCOUNT)
        subject, plan = member.account, _on_member(tx, proposal, member)
        changes[subject] = 0
    elif action is Action.REVERSE_GIFT:
        subject, plan = proposal.subject, reversals.of_gift(tx, server, proposal.subject)
    else:
        subject = proposal.subject
        phase = tx.value("SELECT phase FROM tables WHERE id = ? AND server = ?", subject, server)
        plan = _on_table(tx, proposal, subject, phase)
    if action is Action.END_TABLE:
        seated = tx.column("SELECT account FROM seats WHERE table_id = ? ORDER BY account", subject)
    reason = Reason.ADJUSTMENT if action is Action.ADJUST else Reason.REVERSAL
    for place, move in enumerate(plan.moves):
        changes.update({move.source: -move.amount, move.target: move.amount})
        if action is not Action.END_TABLE:
            key = f"correction:{number}:{place}"
            ledger.post(tx, server, Transfer(key, reason=reason, cause=number, **vars(move)), now)
    beans = proposal.beans if action is Action.ADJUST else sum(move.amount for move in plan.moves)
    made = Correction(moderator.account, action, subject, proposal.note, beans, confirmed=now)
    tx.insert("corrections", id=number, server=server, drafted=now, **vars(made))
    people = accounts.by_account(tx, [*changes, *seated])
    # An account that is opened for the purpose has another number each time.
    is_fixed = isinstance(proposal.subject, Visitor)
    return Effect(
        {people[account]: change for account, change in changes.items() if account in people},
        plan.short,
        [people[account] for account in seated if account in people],
        phase == "playing",
        "" if is_fixed else json.dumps([phase, seated, *map(astuple, plan.moves)]),
    )


def concerning(reader: Reader, server: int, account: int) -> list[Correction]:
    """Those that touched this account, newest first."""
    return _select(reader, CONCERNING, account, server)


def made_by(reader: Reader, server: int, account: int) -> list[Correction]:
    return _select(reader, "moderator = ?1", account, server)


def _select(reader: Reader, condition: str, account: int, server: int) -> list[Correction]:
    query = "SELECT moderator, action, subject, note, beans, confirmed FROM corrections WHERE server = ?2"
    rows = reader.all(f"{query} AND {condition} ORDER BY confirmed DESC, id DESC", account, server)
    return [Correction(moderator, Action(action), *rest) for moderator, action, *rest in rows]


def _on_member(tx: Transaction, proposal: Proposal, member: Member) -> Plan:
    account, beans = member.account, proposal.beans
    if proposal.action is Action.ADJUST:
        house = ledger.house(tx, proposal.moderator.server)
        return Plan((Move(house, account, beans) if beans > 0 else Move(account, house, -beans),))
    if member.frozen == (proposal.action is Action.FREEZE):
        raise RefusalError(BeansCause.ALREADY_FROZEN if member.frozen else BeansCause.NOT_FROZEN)
    tx.run("UPDATE members SET frozen = NOT frozen WHERE account = ?", account)
    return Plan()


def _on_table(tx: Transaction, proposal: Proposal, table_id: int, phase: str | None) -> Plan:
    if phase is None:
        raise RefusalError(BeansCause.NO_SUCH_TABLE)
    if proposal.action is Action.REVERSE_GAME:
        plan = reversals.of_game(tx, proposal.moderator.server, table_id)
        tx.run("UPDATE seats SET ended = NULL WHERE table_id = ?", table_id)
        return plan
    if phase not in ("lobby", "playing"):
        raise RefusalError(BeansCause.TABLE_IS_OVER)
    paid = ledger.of_table(tx, table_id, Reason.HOLD) + ledger.of_table(tx, table_id, Reason.ITEM)
    return Plan(tuple(Move(transfer.target, transfer.source, transfer.amount) for transfer in paid))
