import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.db.database import Transaction
from bot.economy.corrections import Action
from bot.economy.ledger import MAX_AMOUNT
from bot.games.kow import RULE_SETS
from bot.members import accounts, servers
from bot.members.servers import AGE_LIMIT, STAKE_LIMIT
from bot.tables.model import OPEN_PHASES
from bot.tables.storage import rows
from bot.text.languages import N_
from bot.text.quoting import shorten
from cogs.admin.access import check_manager, manages_server
from cogs.admin.inspection import InspectionPage, inspection
from cogs.admin.previews import Decide, preview
from cogs.admin.settings import LANGUAGES, ChannelChange, changed, settings_text
from cogs.beans.giving import as_visitor
from cogs.core.bot import Bot, Interaction, member_language, visitor
from cogs.core.gates import home_channel
from cogs.core.layouts import listen
from cogs.core.permissions import missing_permissions
from cogs.core.refusals import RefusalError
from cogs.core.responder import in_time

Note = Range[str, 1, 200]
Channel = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel

_WHY = N_("Why, for the record. The members concerned can see it")
_MOST_CHOICES = 25


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class Admin(commands.GroupCog, name="admin", description=N_("Settings and corrections for this server")):
    @app_commands.command(description=N_("See this server's settings, or change some"))
    @app_commands.describe(
        language=N_("The language of messages that everyone sees"),
        starting_beans=N_("What each new member gets, once"),
        daily_beans=N_("What a member can claim each day (0 for none)"),
        default_stake=N_("Beans a plane, when a table's maker names no stake"),
        max_stake=N_("The highest stake for a new table (0 for friendly games only)"),
        allow_channel=N_("Add a channel to the only ones where the bot works"),
        disallow_channel=N_("Take a channel off that list"),
        all_channels=N_("Clear the list, so that the bot works everywhere"),
        flying=N_("Whether Flying Chess is on"),
        los=N_("Whether Kings of War sight checks are on"),
        kow_rules=N_("The Kings of War rule set for scenes that name none"),
        min_account_days=N_("How old a Discord account must be for gifts and staked games (0 for any age)"),
    )
    @app_commands.choices(
        language=[Choice(name=name, value=code) for code, name in LANGUAGES.items()],
        kow_rules=[Choice(name=name, value=name) for name in RULE_SETS],
    )
    async def settings(
        self,
        interaction: Interaction,
        language: str | None = None,
        starting_beans: Range[int, 0, MAX_AMOUNT] | None = None,
        daily_beans: Range[int, 0, MAX_AMOUNT] | None = None,
        default_stake: Range[int, 0, STAKE_LIMIT] | None = None,
        max_stake: Range[int, 0, STAKE_LIMIT] | None = None,
        allow_channel: Channel | None = None,
        disallow_channel: Channel | None = None,
        all_channels: bool | None = None,
        flying: bool | None = None,
        los: bool | None = None,
        kow_rules: str | None = None,
        min_account_days: Range[int, 0, AGE_LIMIT] | None = None,
    ) -> None:
        options = {
            "language": language,
            "starting_beans": starting_beans,
            "daily_beans": daily_beans,
            "default_stake": default_stake,
            "max_stake": max_stake,
            "flying": flying,
            "los": los,
            "kow_rules": kow_rules,
            "min_account_days": min_account_days,
        }
        allow, disallow = (channel.id if channel else None for channel in (allow_channel, disallow_channel))

        async def work(tx: Transaction) -> str:
            _, server = member_language(interaction), visitor(interaction).server
            old = await servers.settings(tx, server)
            new = changed(_, old, options, ChannelChange(allow, disallow, all_channels))
            await servers.save_settings(tx, server, new)
            return settings_text(_, old, new)

        async with in_time(interaction, private=True) as answer:
            check_manager(interaction)
            await answer.tell(await interaction.client.database.write(work))

    @app_commands.command(description=N_("See a member's history, and whom their beans come from"))
    @app_commands.describe(member=N_("Whom to look at"))
    async def inspect(self, interaction: Interaction, member: discord.User) -> None:
        async with in_time(interaction, private=True) as answer:
            check_manager(interaction)
            found = await accounts.find(
                interaction.client.database.reader, visitor(interaction).server, member.id
            )
            await answer.tell(view=await inspection(interaction, found.account if found else 0, 1))

    @app_commands.command(description=N_("Add beans to a member, or take some away"))
    @app_commands.describe(
        member=N_("Whose beans"), amount=N_("Beans to add, or a negative number to take"), reason=_WHY
    )
    async def adjust(self, interaction: Interaction, member: discord.User, amount: int, reason: Note) -> None:
        async with in_time(interaction, private=True) as answer:
            check_manager(interaction)
            await preview(answer, Action.ADJUST, as_visitor(interaction, member), reason, amount)

    @app_commands.command(description=N_("Undo a gift or a finished game"))
    @app_commands.describe(
        reason=_WHY,
        gift=N_("The gift's number, from /admin inspect"),
        table=N_("The game's table number, from /admin inspect"),
    )
    async def reverse(
        self, interaction: Interaction, reason: Note, gift: int | None = None, table: int | None = None
    ) -> None:
        async with in_time(interaction, private=True) as answer:
            check_manager(interaction)
            if gift is not None and table is None:
                await preview(answer, Action.REVERSE_GIFT, gift, reason)
            elif table is not None and gift is None:
                await preview(answer, Action.REVERSE_GAME, table, reason)
            else:
                _ = member_language(interaction)
                raise RefusalError(_("Give either `gift` or `table`. `/admin inspect` shows the numbers."))

    @app_commands.command(
        description=N_("Stop a member claiming, giving and staking beans, or let them again")
    )
    @app_commands.describe(member=N_("Whom to freeze"), reason=_WHY, frozen=N_("False lifts the freeze"))
    async def freeze(
        self, interaction: Interaction, member: discord.User, reason: Note, frozen: bool = True
    ) -> None:
        async with in_time(interaction, private=True) as answer:
            check_manager(interaction)
            await preview(
                answer, Action.FREEZE if frozen else Action.THAW, as_visitor(interaction, member), reason
            )

    @app_commands.command(name="end-table", description=N_("Close a lobby or a game, and return its beans"))
    @app_commands.describe(table=N_("The table's number"), reason=_WHY)
    async def end_table(self, interaction: Interaction, table: int, reason: Note) -> None:
        async with in_time(interaction, private=True) as answer:
            check_manager(interaction)
            await preview(answer, Action.END_TABLE, table, reason)

    @end_table.autocomplete("table")
    async def _open_tables(self, interaction: Interaction, typed: str) -> list[Choice[int]]:
        if not manages_server(interaction):
            return []
        bot, choices = interaction.client, []
        for place in await rows.places(bot.database.reader, OPEN_PHASES, visitor(interaction).server):
            name = f"{place.table_id} · #{getattr(bot.get_channel(place.channel), 'name', '?')}"
            if str(typed).casefold() in name.casefold():
                choices.append(Choice(name=shorten(name, 100), value=place.table_id))
        return choices[:_MOST_CHOICES]

    @app_commands.command(description=N_("See whether the bot has what it needs in this channel"))
    async def check(self, interaction: Interaction) -> None:
        async with in_time(interaction, private=True) as answer:
            check_manager(interaction)
            _ = member_language(interaction)
            if missing := missing_permissions(_, interaction):
                text = _(
                    "Here I lack: **{permissions}**. Allow that for my role in Edit Channel → Permissions.",
                    permissions=_.listing(missing),
                )
            else:
                text = _("I have every permission that I need in this channel.")
            channels = (await interaction.client.server_settings(interaction.guild_id)).channels
            if channels and home_channel(interaction) not in channels:
                text += "\n" + _("This channel is not among the allowed ones. `/admin settings` can add it.")
            await answer.tell(text)


async def setup(bot: Bot) -> None:
    listen(bot, Decide, InspectionPage)
    await bot.add_cog(Admin())
