"""Confirming a moderator's correction, together with all that it does to tables."""

from bot.db.operations import Transaction
from bot.economy import previews
from bot.economy.corrections import Action
from bot.economy.previews import Preview
from bot.members.accounts import Visitor
from bot.tables.model import Closure, Phase
from bot.tables.storage import rows, saving


def confirm(tx: Transaction, moderator: Visitor, number: int, now: float) -> tuple[Preview, list[int]]:
    """Also gives the tables whose messages it has outdated."""
    preview = previews.confirm(tx, moderator, number, now)
    if not preview.is_done:
        return preview, []
    action, subject, outdated = preview.proposal.action, preview.proposal.subject, set()
    if isinstance(subject, int) and action is not Action.REVERSE_GIFT:
        outdated.add(subject)
        if action is Action.END_TABLE:
            saving.close(tx, subject, Closure.MODERATOR, now)
        elif its_round := rows.load(tx, subject)[0].round:
            rows.wake_night(tx, its_round.night, now)
    # A lobby says who is frozen or short of beans.
    for member in preview.effect.changes:
        seated = rows.open_tables_of(tx, member.account)
        outdated |= {table.id for table in seated if table.phase is Phase.LOBBY and table.stake}
    for table_id in outdated:
        rows.mark_outdated(tx, table_id, now)
    tx.outdate(moderator.server)
    return preview, sorted(outdated)
