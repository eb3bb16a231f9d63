"""`/admin inspect`: one member's standing, counterparties, corrections and history."""

import re

from discord import ui

from bot.db.database import Reader
from bot.economy import corrections, history, ledger
from bot.economy.corrections import Action
from bot.members import accounts, eligibility
from bot.members.accounts import Member
from bot.tables.model import OPEN_PHASES
from bot.tables.storage import rows
from bot.text.languages import N_, Language
from bot.text.quoting import plain, shorten
from cogs.admin.access import check_manager
from cogs.beans.history import entry_line, member_name, party_name
from cogs.beans.words import balance_lines, signed
from cogs.core.bot import Interaction, member_language, visitor
from cogs.core.layouts import CardButton, card, page_footer
from cogs.core.refusals import RefusalError
from cogs.core.responder import Answer

_FLOWS = 5
_CORRECTIONS = 3
_TABLES = 5
_NOTE_LENGTH = 60

_DONE = {
    Action.ADJUST: N_("Adjusted by {moderator}"),
    Action.FREEZE: N_("Frozen by {moderator}"),
    Action.THAW: N_("Freeze lifted by {moderator}"),
    Action.REVERSE_GIFT: N_("Gift #{number} reversed by {moderator}"),
    Action.REVERSE_GAME: N_("Table {number} reversed by {moderator}"),
    Action.END_TABLE: N_("Table {number} ended by {moderator}"),
}


async def inspection(interaction: Interaction, account: int, page_number: int) -> ui.LayoutView:
    _, reader = member_language(interaction), interaction.client.database.reader
    server = visitor(interaction).server
    if not await accounts.is_in(reader, server, account):
        raise RefusalError(_("That member has no account in this server."))
    member = (await accounts.by_account(reader, [account]))[account]
    page, entries = await history.page_of(reader, account, page_number)
    lines = [f"### {plain(member.name)}"]
    if page.number == 1:
        lines += await _standing(_, reader, member)
        lines += await _flows(_, reader, account)
        lines += await _corrections(_, reader, server, account)
    lines += [_("**History**"), *(entry_line(_, entry) for entry in entries), *page_footer(_, page)]
    return card("\n".join(lines), buttons=InspectionPage.for_pages(_, f"admin:inspect:{account}", page))


class InspectionPage(CardButton, template=r"admin:inspect:(?P<account>\d+):(?P<page>\d+)"):
    async def pressed(self, answer: Answer, fields: re.Match[str]) -> None:
        interaction = answer.interaction
        check_manager(interaction)
        await answer.edit(view=await inspection(interaction, int(fields["account"]), int(fields["page"])))


async def _standing(_: Language, reader: Reader, member: Member) -> list[str]:
    lines = [
        " · ".join(balance_lines(_, await ledger.balance(reader, member.account))),
        _("Discord account made {when}", when=f"<t:{int(eligibility.created_at(member.user))}:R>"),
    ]
    if member.frozen:
        lines.append(_("**Frozen**"))
    if places := await rows.places_of(reader, member.account, OPEN_PHASES, _TABLES):
        lines.append(_("Open tables: {tables}", tables=_.listing([str(place.table_id) for place in places])))
    return lines


async def _flows(_: Language, reader: Reader, account: int) -> list[str]:
    lines = [
        _(
            "{name}: **{net}** (gifts {gifts}, games {games})",
            name=party_name(_, flow.party),
            net=signed(_, flow.gifts + flow.games),
            gifts=signed(_, flow.gifts),
            games=signed(_, flow.games),
        )
        for flow in await history.main_flows(reader, account, _FLOWS)
    ]
    return [_("**Net beans from other members**"), *lines] if lines else []


async def _corrections(_: Language, reader: Reader, server: int, account: int) -> list[str]:
    latest = (await corrections.concerning(reader, server, account))[:_CORRECTIONS]
    moderators = await accounts.by_account(reader, [correction.moderator for correction in latest])
    lines = []
    for correction in latest:
        name = member_name(_, moderators.get(correction.moderator))
        done = _(_DONE[correction.action], moderator=name, number=str(correction.subject))
        note = plain(shorten(correction.note or "", _NOTE_LENGTH))
        lines.append(" · ".join(filter(None, [f"<t:{int(correction.confirmed or 0)}:d>", done, note])))
    return [_("**Latest corrections**"), *lines] if lines else []
