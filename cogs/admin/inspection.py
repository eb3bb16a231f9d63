"""`/admin inspect`: one member's beans, counterparties, corrections and history."""

from bot.economy import history
from bot.economy.corrections import Action, Correction
from bot.economy.history import Inspection
from bot.members import eligibility
from bot.members.accounts import Member
from bot.tables.model import Table
from bot.tables.storage import rows
from bot.text.languages import N_, Language
from bot.text.quoting import plain, shorten
from cogs.beans.history import balance_lines, entry_line, party_name
from cogs.core.content import card, countdown, page_buttons, page_footer
from cogs.core.request import Request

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


async def show(request: Request, account: int, page_number: int = 1) -> None:
    _, found = request.language, await history.inspect(request.database, request.server, account, page_number)
    lines = [f"### {plain(found.member.name)}"]
    if found.page.number == 1:
        lines += _overview(_, found, await rows.tables_of(request.database, account))
    lines += [_("**History**"), *(entry_line(_, each) for each in found.entries), *page_footer(_, found.page)]
    await request.show_page(card("\n".join(lines), page_buttons(_, found.page, "admin", "inspect", account)))


def _overview(_: Language, found: Inspection, tables: list[Table]) -> list[str]:
    lines = [
        " · ".join(balance_lines(_, found.balance)),
        _("Discord account made {when}", when=countdown(eligibility.created_at(found.member.user))),
    ]
    if found.member.frozen:
        lines.append(_("**Frozen**"))
    if tables:
        lines.append(_("Open tables: {tables}", tables=_.listing([str(t.id) for t in tables[:_TABLES]])))
    if found.flows:
        lines.append(_("**Net beans from other members**"))
    lines += [
        _(
            "{name}: **{net}** (gifts {gifts}, games {games})",
            name=party_name(_, flow.party),
            net=_.signed(flow.gifts + flow.games),
            gifts=_.signed(flow.gifts),
            games=_.signed(flow.games),
        )
        for flow in found.flows
    ]
    if found.corrections:
        lines.append(_("**Latest corrections**"))
    return lines + [_correction_line(_, *each) for each in found.corrections]


def _correction_line(_: Language, correction: Correction, moderator: Member | None) -> str:
    name = plain(moderator.name) if moderator else _("a former member")
    done = _(_DONE[correction.action], moderator=name, number=str(correction.subject))
    note = plain(shorten(correction.note or "", _NOTE_LENGTH))
    return " · ".join(filter(None, [f"<t:{int(correction.confirmed)}:d>", done, note]))
