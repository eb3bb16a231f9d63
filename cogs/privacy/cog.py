"""`/privacy`: exporting and erasing one's own data."""

import gzip
import json
import re
from io import BytesIO

import discord
from discord import app_commands
from discord.ext import commands

from bot.db.database import Transaction
from bot.economy import ledger
from bot.privacy import erasure, export
from bot.text.languages import N_
from cogs.core.bot import Bot, Interaction, member_language
from cogs.core.layouts import CardButton, card, listen
from cogs.core.refusals import RefusalError
from cogs.core.responder import Answer, in_time
from cogs.privacy.sweep import Sweep, finish_erasures

_LARGEST_PLAIN_EXPORT = 8_000_000


async def _own_accounts(interaction: Interaction) -> list[int]:
    """In a server, the asker's account there. In a direct message, their accounts in every server."""
    _, reader = member_language(interaction), interaction.client.database.reader
    if accounts := await erasure.accounts_of(reader, interaction.user.id, interaction.guild_id):
        return accounts
    if interaction.guild_id:
        raise RefusalError(_("I hold neither your id nor your name for this server."))
    raise RefusalError(_("I hold neither your id nor your name for any server."))


class Privacy(commands.GroupCog, name="privacy", description=N_("The data that this bot keeps about you")):
    @app_commands.command(description=N_("Get a file of all that the bot keeps about you"))
    async def export(self, interaction: Interaction) -> None:
        async with in_time(interaction, private=True) as answer:
            _, reader = member_language(interaction), interaction.client.database.reader
            accounts = [
                await export.of_account(reader, account) for account in await _own_accounts(interaction)
            ]
            data = json.dumps({"format": 1, "accounts": accounts}, ensure_ascii=False, indent=1).encode()
            name = "wingbean-data.json"
            if len(data) > _LARGEST_PLAIN_EXPORT:
                data, name = gzip.compress(data, compresslevel=1), f"{name}.gz"
            text = _("Here is your data. `/privacy erase` removes it.")
            await answer.tell(text, file=discord.File(BytesIO(data), name))

    @app_commands.command(description=N_("Erase your id and name, and give up your beans"))
    async def erase(self, interaction: Interaction) -> None:
        async with in_time(interaction, private=True) as answer:
            _, reader = member_language(interaction), interaction.client.database.reader
            beans = [
                (await ledger.balance(reader, account)).total for account in await _own_accounts(interaction)
            ]
            title = (
                _("Erase your data in this server?")
                if interaction.guild_id
                else _("Erase your data in every server?")
            )
            lines = [
                f"### {title}",
                _.plural(
                    "Your **{n}** bean goes back to the house, and your id and name are removed for good.",
                    "Your **{n}** beans go back to the house, and your id and name are removed for good.",
                    sum(beans),
                ),
                _("You leave any lobby. A game under way is played out first."),
                _("Your battlefields are deleted, except those that you let someone else change."),
                _(
                    "A keyed hash of your id stays, with the day of your last daily claim and any freeze. "
                    "If you come back, you get no new starting beans, and a freeze still holds."
                ),
            ]
            buttons = [
                Erase(f"privacy:erase:{interaction.user.id}", _("Erase"), discord.ButtonStyle.danger),
                Erase(f"privacy:cancel:{interaction.user.id}", _("Cancel")),
            ]
            await answer.tell(view=card("\n".join(lines), buttons=buttons))


class Erase(CardButton, template=r"privacy:(?P<choice>erase|cancel):(?P<user>\d+)"):
    async def pressed(self, answer: Answer, fields: re.Match[str]) -> None:
        interaction = answer.interaction
        _, bot = member_language(interaction), interaction.client
        if int(fields["user"]) != interaction.user.id:
            raise RefusalError(_("That question is not yours to answer."))
        accounts = await _own_accounts(interaction)
        if fields["choice"] == "cancel":
            if (await erasure.waiting(bot.database.reader)).keys() & accounts:
                raise RefusalError(_("You have already confirmed an erasure, and that one still stands."))
            await answer.edit(view=card(_("Cancelled. Nothing has changed.")))
            return

        async def request(tx: Transaction) -> None:
            for account in accounts:
                await erasure.request(tx, account)

        await bot.database.write(request)
        bot.dispatch("erasure_requested")
        playing = await finish_erasures(bot)
        if playing.isdisjoint(accounts):
            text = _("Your data is erased.")
        else:
            text = _("You are in a game. Your data will be erased by itself within a minute of its end.")
        await answer.edit(view=card(text))


async def setup(bot: Bot) -> None:
    listen(bot, Erase)
    await bot.add_cog(Privacy())
    await bot.add_cog(Sweep(bot))
