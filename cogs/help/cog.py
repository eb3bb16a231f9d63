from discord import app_commands
from discord.ext import commands

from bot.text.languages import N_
from cogs.core.bot import Bot
from cogs.core.content import channel_list
from cogs.core.policy import Cost, Gate, Policy
from cogs.core.request import Request
from cogs.core.router import command


class Help(commands.Cog):
    @command(N_("Get started: a first game and a first sight check"), Policy(Gate.OPEN, Cost.CHEAP))
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def help(self, request: Request) -> None:
        """One phone screen, with only the games that this server has on."""
        _, settings, lines = request.language, request.settings, []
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
        lines += ["### " + _("Beans"), _("Play money: `/beans balance`, `/beans daily` and `/leaderboard`.")]
        if settings.channels:
            lines.append(_("Use these commands in {channels}.", channels=channel_list(_, settings.channels)))
        lines.append("-# " + _("`/privacy` exports or erases your data."))
        if request.manages_server:
            hint = _("`/admin settings` sets this server up, and `/admin check` tests this channel.")
            lines.append(f"-# {hint}")
        await request.tell("\n".join(lines))


async def setup(bot: Bot) -> None:
    await bot.add_cog(Help())
