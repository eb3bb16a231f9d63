"""A correction's preview, and its Confirm and Cancel buttons."""

import re
from collections import Counter

import discord

from bot.db.database import Reader, Transaction
from bot.economy import corrections
from bot.economy.corrections import Action, Correction
from bot.economy.refusals import DeclinedError, No
from bot.economy.reversals import Plan
from bot.members import accounts, tombstones
from bot.members.accounts import Visitor
from bot.tables.model import Closure
from bot.tables.refusals import RefusedError
from bot.text.languages import N_, Language
from bot.text.quoting import plain
from cogs.admin.access import check_manager
from cogs.beans.history import member_name
from cogs.beans.words import explaining, signed
from cogs.core.bot import Bot, Interaction, member_language, now, visitor
from cogs.core.layouts import CardButton, card
from cogs.core.refusals import RefusalError
from cogs.core.responder import Answer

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


async def preview(
    answer: Answer, action: Action, subject: Visitor | int, reason: str, beans: int = 0
) -> None:
    """`subject` is a member, or the number of a gift or a table."""
    interaction = answer.interaction
    _, database, asker = member_language(interaction), interaction.client.database, visitor(interaction)
    if not (note := " ".join(reason.split())):
        raise RefusalError(_("Give a reason, so that others can tell later why this was done."))

    async def work(tx: Transaction) -> tuple[Correction, Plan]:
        # No preview should put an erased member's name back.
        if isinstance(subject, Visitor) and await tombstones.find(tx, subject.server, subject.user):
            raise DeclinedError(No.NO_ACCOUNT)
        moderator = (await accounts.enrol(tx, asker, now())).account
        number = subject if isinstance(subject, int) else (await accounts.enrol(tx, subject, now())).account
        return await corrections.draft(
            tx, Correction(asker.server, moderator, action, number, note, beans), now()
        )

    async with explaining(_):
        correction, plan = await database.write(work)
    footer = _("Nothing changes until you confirm. The members concerned can see the reason.")
    buttons = [
        Decide(f"admin:confirm:{correction.id}", _("Confirm"), discord.ButtonStyle.danger),
        Decide(f"admin:cancel:{correction.id}", _("Cancel")),
    ]
    text = await _describe(_, database.reader, correction, plan)
    await answer.tell(view=card(f"{text}\n-# {footer}", buttons=buttons))


class Decide(CardButton, template=r"admin:(?P<choice>confirm|cancel):(?P<correction>\d+)"):
    async def pressed(self, answer: Answer, fields: re.Match[str]) -> None:
        interaction, moment = answer.interaction, now()
        _, database = member_language(interaction), interaction.client.database
        check_manager(interaction)
        async with explaining(_):
            correction = await _own_preview(interaction, int(fields["correction"]), moment)
            if fields["choice"] == "cancel":
                if not await database.write(lambda tx: corrections.discard(tx, correction.id)):
                    raise DeclinedError(No.ALREADY_DONE)
                await answer.edit(view=card(_("Cancelled. Nothing has changed.")))
                return
            plan = await _carry_out(interaction.client, correction, moment)
        text = await _describe(_, database.reader, correction, plan)
        await answer.edit(view=card(text, _("**Done.**")))


async def _own_preview(interaction: Interaction, number: int, moment: float) -> Correction:
    _, reader, asker = member_language(interaction), interaction.client.database.reader, visitor(interaction)
    correction = await corrections.pending(reader, asker.server, number, moment)
    member = await accounts.find(reader, asker.server, asker.user)
    if member is None or member.account != correction.moderator:
        raise RefusalError(_("Only the moderator who asked for that preview can answer it."))
    return correction


async def _carry_out(bot: Bot, correction: Correction, moment: float) -> Plan:
    if correction.action is Action.END_TABLE:
        try:
            await bot.tables.close(correction.subject, correction.server, Closure.MODERATOR)
        except RefusedError:
            raise DeclinedError(No.TABLE_IS_OVER) from None
        bot.dispatch("table_changed", correction.subject)
    return await bot.database.write(
        lambda tx: corrections.confirm(tx, correction.server, correction.id, moment)
    )


async def _describe(_: Language, reader: Reader, correction: Correction, plan: Plan) -> str:
    changes: Counter[int] = Counter()
    for move in plan.moves:
        changes[move.source] -= move.beans
        changes[move.target] += move.beans
    people = await accounts.by_account(reader, [*changes, correction.subject])
    name = member_name(_, people.get(correction.subject))
    lines = ["### " + _(_TITLES[correction.action], name=name, number=str(correction.subject))]
    lines += [
        f"{plain(people[account].name)} · **{signed(_, beans)}**"
        for account, beans in changes.items()
        if account in people
    ]
    if correction.action in _EFFECTS:
        lines.append(_(_EFFECTS[correction.action]))
    if plan.short:
        lines.append(
            _.plural(
                "**{n}** bean is gone or held, so it stays for now. Reverse again later for the rest.",
                "**{n}** beans are gone or held, so they stay for now. Reverse again later for the rest.",
                plan.short,
            )
        )
    return "\n".join([*lines, _("Reason: {reason}", reason=plain(correction.note or ""))])
