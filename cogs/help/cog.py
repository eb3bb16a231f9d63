from discord import app_commands
from discord.ext import commands

from bot.members.servers import ServerSettings
from bot.text.languages import N_, Language
from cogs.admin.access import manages_server
from cogs.core.bot import Bot, Interaction, member_language
from cogs.core.responder import in_time


def _help_text(_: Language, settings: ServerSettings, *, for_manager: bool) -> str:
    """One phone screen, with only the games that this server has on."""
    lines = []
    if settings.flying:
        lines += [
            "### " + _("Flying Chess"),
            _("`/flying solo` starts a game against the computer now. Press **Roll**, then pick a move."),
            _("`/flying new` opens a table for friends: they press **Join**, then all press **Ready**."),
            _("`/flying rules` teaches the game."),
        ]
    if settings.los:
        lines += [
            "### " + _("Kings of War line of sight"),
            _("`/los example` shows a check, with nothing to type."),
            _("`/los quick` settles a dispute at the table: name the viewer and the target."),
        ]
    lines += [
        "### " + _("Beans"),
        _("Play money: `/beans balance`, `/beans daily` and `/leaderboard`."),
    ]
    if settings.channels:
        channels = _.listing([f"<#{channel}>" for channel in settings.channels])
        lines.append(_("Use these commands in {channels}.", channels=channels))
    lines.append("-# " + _("`/privacy` exports or erases your data."))
    if for_manager:
        lines.append(
            "-# " + _("`/admin settings` sets this server up, and `/admin check` tests this channel.")
        )
    return "\n".join(lines)


class Help(commands.Cog):
    @app_commands.command(description=N_("Get started: a first game and a first sight check"))
    async def help(self, interaction: Interaction) -> None:
        async with in_time(interaction, private=True) as answer:
            _, settings = (
                member_language(interaction),
                await interaction.client.server_settings(interaction.guild_id),
            )
            await answer.tell(_help_text(_, settings, for_manager=manages_server(interaction)))


async def setup(bot: Bot) -> None:
    await bot.add_cog(Help())
