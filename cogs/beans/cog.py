import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.economy import corrections, daily, ledger
from bot.economy.rankings import Ranking
from bot.economy.refusals import DeclinedError, No
from bot.members import accounts
from bot.members.accounts import Member
from bot.members.calendar import next_midnight
from bot.text.languages import N_
from bot.text.quoting import plain
from cogs.beans.giving import Give, Keep, gift_question
from cogs.beans.history import HistoryPage, history_card
from cogs.beans.leaderboard import LeaderboardPage, leaderboard_message
from cogs.beans.words import balance_lines, explaining
from cogs.core.bot import Bot, Interaction, member_language, now, visitor
from cogs.core.gates import Feature, check_gate
from cogs.core.layouts import listen
from cogs.core.refusals import RefusalError
from cogs.core.responder import in_time


async def _admit(interaction: Interaction) -> Member:
    await check_gate(interaction, Feature.BEANS)
    return await accounts.greet(interaction.client.database, visitor(interaction), now())


class Beans(commands.Cog):
    beans = app_commands.Group(
        name="beans", description=N_("Your play money in this server"), guild_only=True
    )

    @beans.command(description=N_("See your free, held and giveable beans"))
    async def balance(self, interaction: Interaction) -> None:
        async with in_time(interaction, private=True) as answer:
            _, member = member_language(interaction), await _admit(interaction)
            balance = await ledger.balance(interaction.client.database.reader, member.account)
            lines = [
                "### " + _.plural("You have {n} bean", "You have {n} beans", balance.total),
                *balance_lines(_, balance),
                "-# " + _("Only free beans above your starting and daily beans can be given away."),
            ]
            if member.frozen:
                lines.append(_("A moderator has frozen your beans, so you cannot claim, give or stake any."))
                reader, server = interaction.client.database.reader, visitor(interaction).server
                if reason := await corrections.reason_for_freeze(reader, server, member.account):
                    lines.append(_("Reason: {reason}", reason=plain(reason)))
            await answer.tell("\n".join(lines))

    @beans.command(description=N_("Claim today's beans"))
    async def daily(self, interaction: Interaction) -> None:
        _, database, moment = member_language(interaction), interaction.client.database, now()
        async with in_time(interaction, private=True) as answer, explaining(_):
            await _admit(interaction)
            next_due = _("The next are due {when}.", when=f"<t:{next_midnight(moment)}:R>")
            try:
                grant = await database.write(lambda tx: daily.claim(tx, visitor(interaction), moment))
            except DeclinedError as error:
                if error.why is not No.ALREADY_CLAIMED:
                    raise
                raise RefusalError(_("You have had today's beans.") + "\n" + next_due) from None
            claimed = _.plural(
                "You claimed **{n}** bean, which makes {total}.",
                "You claimed **{n}** beans, which makes {total}.",
                grant.amount,
                total=(await ledger.balance(database.reader, grant.target)).total,
            )
            await answer.tell(f"{claimed}\n{next_due}")

    @beans.command(description=N_("Give some of your winnings to another member"))
    @app_commands.describe(member=N_("Who gets them"), amount=N_("How many beans"))
    async def give(self, interaction: Interaction, member: discord.Member, amount: int) -> None:
        async with in_time(interaction, private=True) as answer:
            await _admit(interaction)
            await answer.tell(view=await gift_question(interaction, member, amount))

    @beans.command(description=N_("See where your beans came from and went"))
    async def history(self, interaction: Interaction) -> None:
        async with in_time(interaction, private=True) as answer:
            await _admit(interaction)
            await answer.tell(view=await history_card(interaction, 1))

    @app_commands.command(description=N_("See who leads this server, and your own rank"))
    @app_commands.guild_only()
    @app_commands.describe(by=N_("What to rank by (beans, if left out)"), page=N_("The page to start at"))
    @app_commands.choices(
        by=[
            Choice(name=N_("Beans"), value=Ranking.BEANS.value),
            Choice(name=N_("Wins"), value=Ranking.WINS.value),
            Choice(name=N_("Net winnings this week"), value=Ranking.WEEK.value),
        ]
    )
    async def leaderboard(
        self, interaction: Interaction, by: str = Ranking.BEANS.value, page: int = 1
    ) -> None:
        async with in_time(interaction) as answer:
            await _admit(interaction)
            _ = await interaction.client.server_language(interaction.guild_id)
            view, files = await leaderboard_message(_, interaction, Ranking(by), page)
            await answer.post(view=view, files=files)


async def setup(bot: Bot) -> None:
    listen(bot, Give, Keep, HistoryPage, LeaderboardPage)
    await bot.add_cog(Beans())
