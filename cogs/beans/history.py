"""`/beans history`: a member's entries, a line each."""

import re

from discord import ui

from bot.economy import history
from bot.economy.history import Entry, Party
from bot.economy.ledger import Reason
from bot.members import accounts
from bot.members.accounts import Member
from bot.text.languages import N_, Language
from bot.text.quoting import plain, shorten
from cogs.beans.words import signed
from cogs.core.bot import Interaction, member_language, visitor
from cogs.core.layouts import CardButton, card, page_footer
from cogs.core.responder import Answer

_NOTE_LENGTH = 80

_GAINS = {
    Reason.START: N_("Starting beans"),
    Reason.DAILY: N_("Daily beans"),
    Reason.GIFT: N_("Gift from {name}"),
    Reason.RELEASE: N_("Hold returned, table {table}"),
    Reason.PAYOUT: N_("Won from {name}, table {table}"),
    Reason.REFUND: N_("Item refunded, table {table}"),
    Reason.ADJUSTMENT: N_("Added by a moderator"),
}
_LOSSES = {
    Reason.GIFT: N_("Gift to {name}"),
    Reason.HOLD: N_("Held for table {table}"),
    Reason.PAYOUT: N_("Lost to {name}, table {table}"),
    Reason.ITEM: N_("Item bought, table {table}"),
    Reason.ADJUSTMENT: N_("Taken by a moderator"),
}


def party_name(_: Language, party: Party) -> str:
    if party.name is not None:
        return plain(party.name)
    return _("the house") if party.is_house else _("a former member")


def member_name(_: Language, member: Member | None) -> str:
    return party_name(_, Party(is_house=False, name=member.name if member else None))


def entry_line(_: Language, entry: Entry) -> str:
    if entry.reason is not Reason.REVERSAL:
        message = (_GAINS if entry.beans > 0 else _LOSSES)[entry.reason]
        why = _(message, name=party_name(_, entry.party), table=str(entry.table_id))
    elif entry.table_id:
        why = _("Table {table} reversed by a moderator", table=str(entry.table_id))
    else:
        why = _("Gift #{entry} reversed by a moderator", entry=str(entry.undoes))
    parts = [f"`#{entry.id}` <t:{int(entry.at)}:d> **{signed(_, entry.beans)}**", why]
    if entry.note:
        parts.append(plain(shorten(entry.note, _NOTE_LENGTH)))
    return " · ".join(parts)


async def history_card(interaction: Interaction, page_number: int) -> ui.LayoutView:
    """Always the history of whoever asks."""
    _, reader, asker = member_language(interaction), interaction.client.database.reader, visitor(interaction)
    member = await accounts.find(reader, asker.server, asker.user)
    page, entries = await history.page_of(reader, member.account if member else 0, page_number)
    lines = [entry_line(_, entry) for entry in entries] or [_("No beans have moved yet.")]
    text = "\n".join(["### " + _("Your beans, newest first"), *lines, *page_footer(_, page)])
    return card(text, buttons=HistoryPage.for_pages(_, "beans:history", page))


class HistoryPage(CardButton, template=r"beans:history:(?P<page>\d+)"):
    async def pressed(self, answer: Answer, fields: re.Match[str]) -> None:
        await answer.edit(view=await history_card(answer.interaction, int(fields["page"])))
