"""`/beans give`: the question, and its two buttons."""

import re
from contextlib import suppress

import discord
from discord import ui

from bot.economy import gifts, ledger
from bot.economy.gifts import Gift
from bot.members import accounts
from bot.members.accounts import Visitor
from bot.text.quoting import plain
from cogs.beans.words import explaining
from cogs.core.bot import Interaction, member_language, now, visitor
from cogs.core.gates import Feature, check_gate
from cogs.core.layouts import CardButton, card
from cogs.core.refusals import NO_MENTIONS, RefusalError
from cogs.core.responder import Answer


def as_visitor(interaction: Interaction, member: discord.User | discord.Member) -> Visitor:
    """The member that a command names, who must be a person."""
    if member.bot:
        raise RefusalError(member_language(interaction)("Bots have no beans. Choose a person."))
    return Visitor(visitor(interaction).server, member.id, member.display_name)


async def gift_question(interaction: Interaction, member: discord.Member, amount: int) -> ui.LayoutView:
    _, receiver = member_language(interaction), as_visitor(interaction, member)
    async with explaining(_):
        gift = await interaction.client.database.write(
            lambda tx: gifts.offer(tx, visitor(interaction), receiver, amount, now())
        )
    question = _.plural(
        "Give **{n}** bean to {member}? You cannot take it back.",
        "Give **{n}** beans to {member}? You cannot take them back.",
        amount,
        member=member.mention,
    )
    give_id = f"beans:give:{gift.giver}:{gift.receiver}:{gift.amount}:{gift.token}"
    buttons = [
        Give(give_id, _("Give"), discord.ButtonStyle.success),
        Keep(f"beans:keep:{gift.token}", _("Cancel")),
    ]
    return card(question, buttons=buttons)


class Give(
    CardButton, template=r"beans:give:(?P<giver>\d+):(?P<receiver>\d+):(?P<amount>\d+):(?P<token>\w+)"
):
    async def pressed(self, answer: Answer, fields: re.Match[str]) -> None:
        interaction = answer.interaction
        _, database, asker = member_language(interaction), interaction.client.database, visitor(interaction)
        gift = Gift(int(fields["giver"]), int(fields["receiver"]), int(fields["amount"]), fields["token"])
        await check_gate(interaction, Feature.BEANS)
        people = await accounts.by_account(database.reader, (gift.giver, gift.receiver))
        if gift.giver not in people or people[gift.giver].user != asker.user:
            raise RefusalError(_("That gift is not yours to confirm."))
        async with explaining(_):
            await database.write(lambda tx: gifts.give(tx, asker.server, gift, now()))
        left = (await ledger.balance(database.reader, gift.giver)).free
        await answer.edit(view=card(_("Given. Your free beans: **{beans}**", beans=left)))
        await _announce(interaction, people[gift.receiver].name, gift.amount)


class Keep(CardButton, template=r"beans:keep:(?P<token>\w+)"):
    async def pressed(self, answer: Answer, fields: re.Match[str]) -> None:
        interaction = answer.interaction
        _, reader = member_language(interaction), interaction.client.database.reader
        if await gifts.was_given(reader, visitor(interaction).server, fields["token"]):
            raise RefusalError(_("It is too late to cancel: that gift has been made."))
        await answer.edit(view=card(_("Cancelled. Nothing has changed.")))


async def _announce(interaction: Interaction, receiver: str, amount: int) -> None:
    """Otherwise the receiver would never know. The gift stands even if this cannot be sent."""
    _ = await interaction.client.server_language(interaction.guild_id)
    text = _.plural(
        "{giver} gave {receiver} **{n}** bean.",
        "{giver} gave {receiver} **{n}** beans.",
        amount,
        giver=plain(interaction.user.display_name),
        receiver=plain(receiver),
    )
    with suppress(discord.HTTPException):
        await interaction.followup.send(text, allowed_mentions=NO_MENTIONS)
