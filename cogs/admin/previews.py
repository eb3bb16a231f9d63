"""A correction's preview, and its Confirm and Cancel buttons."""

import discord

from bot.economy import previews
from bot.economy.corrections import Action, Proposal
from bot.economy.previews import Preview
from bot.members.accounts import Visitor
from bot.text.languages import N_, Language
from bot.text.quoting import plain
from cogs.core.clock import now
from cogs.core.content import Content, button, card
from cogs.core.request import Request

_TITLES = {
    Action.ADJUST: N_("Adjust the beans of {name}"),
    Action.FREEZE: N_("Freeze {name}"),
    Action.THAW: N_("Lift the freeze on {name}"),
    Action.REVERSE_GIFT: N_("Reverse gift #{number}"),
    Action.REVERSE_GAME: N_("Reverse the game at table {number}"),
    Action.END_TABLE: N_("End table {number}"),
}
_EFFECTS = {
    Action.FREEZE: N_("They cannot claim, give, receive or stake beans. Games under way go on."),
    Action.THAW: N_("They can claim, give, receive and stake beans again."),
    Action.REVERSE_GAME: N_("The game no longer counts in wins, winnings or stats."),
    Action.END_TABLE: N_("The table closes with no result. Holds and item payments go back."),
}


async def ask(request: Request, action: Action, subject: Visitor | int, reason: str, beans: int = 0) -> None:
    proposal = Proposal(request.visitor, action, subject, reason, beans)
    await request.tell(_question(request.language, await previews.draft(request.database, proposal, now())))


async def confirm(request: Request, number: int) -> None:
    _ = request.language
    preview, outdated = await request.bot.tables.confirm_correction(request.visitor, number)
    for table_id in outdated:
        request.bot.dispatch("table_changed", table_id)
    if preview.is_done:
        await request.edit(card(_describe(_, preview), _("**Done.**")))
    else:
        warning = _(
            "**Things have changed since that preview, so I did nothing.** This is what would happen now."
        )
        await request.edit(_question(_, preview, warning))


async def cancel(request: Request, number: int) -> None:
    _ = request.language
    await previews.cancel(request.database, request.visitor, number, now())
    await request.edit(card(_("Cancelled. Nothing has changed.")))


def _question(_: Language, preview: Preview, warning: str = "") -> Content:
    footer = _("Nothing changes until you confirm. The members concerned can see the reason.")
    yes = button(_("Confirm"), "admin", "confirm", preview.number, style=discord.ButtonStyle.danger)
    buttons = [yes, button(_("Cancel"), "admin", "cancel", preview.number)]
    return card(warning, f"{_describe(_, preview)}\n-# {footer}", buttons)


def _describe(_: Language, preview: Preview) -> str:
    proposal, effect = preview.proposal, preview.effect
    subject = plain(proposal.subject.name) if isinstance(proposal.subject, Visitor) else str(proposal.subject)
    lines = ["### " + _(_TITLES[proposal.action], name=subject, number=subject)]
    if names := _.listing([plain(player.name) for player in effect.players]):
        where = N_("In the game: {names}") if effect.has_started else N_("In the lobby: {names}")
        lines.append(_(where, names=names))
    lines += [f"{plain(who.name)} · **{_.signed(beans)}**" for who, beans in effect.changes.items() if beans]
    if proposal.action in _EFFECTS:
        lines.append(_(_EFFECTS[proposal.action]))
    if effect.short:
        lines.append(
            _.plural(
                "**{n}** bean is gone or held, so it stays for now. Reverse again later for the rest.",
                "**{n}** beans are gone or held, so they stay for now. Reverse again later for the rest.",
                effect.short,
            )
        )
    return "\n".join([*lines, _("Reason: {reason}", reason=plain(proposal.note))])
