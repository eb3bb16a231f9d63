"""The `/flying` commands, and the way in for every table's buttons."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.games.flying import MAX_PLANES, Ending, Mode, Pilot
from bot.members import accounts
from bot.tables import lobby, postings
from bot.tables.model import DEFAULT_PACE, MAX_PACE, MIN_PACE, OPEN_PHASES, Autopilot, Phase, Terms
from bot.tables.storage import rows
from bot.tables.storage.rows import Career, Place
from bot.text.languages import N_
from bot.text.quoting import plain
from cogs.core.bot import Bot, Interaction, member_language, visitor
from cogs.core.refusals import RefusalError
from cogs.core.responder import in_time
from cogs.flying import ids
from cogs.flying.clicks import Press
from cogs.flying.delivery.channel_events import ChannelEvents
from cogs.flying.delivery.deadline_loop import DeadlineLoop
from cogs.flying.delivery.publisher import Publisher
from cogs.flying.ids import Click, Verb
from cogs.flying.openings import check_can_open
from cogs.flying.views import prompts, rules
from cogs.flying.views.words import duration

_MODES = {
    Mode.CLASSIC: N_("Classic: 2 to 4 players, each alone"),
    Mode.DUEL: N_("Duel: 2 players"),
    Mode.PARTNERS: N_("Partners: 2 against 2, sitting opposite"),
    Mode.SHOULDER: N_("Shoulder to shoulder: 2 against 2, side by side"),
}
_ENDINGS = {
    Ending.ALL: N_("Both partners must finish"),
    Ending.FIRST: N_("The first one home wins for the team"),
}
_PACES = (15, 30, 60, 120, 300, 3600, MAX_PACE)
_PLANES_HELP = N_("Planes for each player: 4 by default, fewer for a quick game")


def _choices(names: Mapping[Any, str]) -> list[Choice[str]]:
    return [Choice(name=name, value=str(value)) for value, name in names.items()]


@app_commands.guild_only()
class Flying(commands.GroupCog, group_name="flying", group_description=N_("Play Flying Chess")):
    def __init__(self, bot: Bot, publisher: Publisher) -> None:
        self._bot = bot
        self._publisher = publisher

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Routed by id: discord.py drops a click in silence if its button has left the message."""
        if (click := ids.click_of(interaction)) is not None:
            async with in_time(interaction) as answer:
                await Press(self._publisher, answer, click).handle()

    @app_commands.command(description=N_("Open a table for others to join"))
    @app_commands.describe(
        mode=N_("Who plays against whom: classic by default"),
        planes=_PLANES_HELP,
        stake=N_("Beans for each plane: 0 for a friendly game"),
        items=N_("Whether items can be bought: yes by default"),
        ending=N_("When a team wins"),
        pace=N_("Seconds for each move, from 15 up to a day: 60 by default"),
    )
    @app_commands.choices(mode=_choices(_MODES), ending=_choices(_ENDINGS))
    async def new(
        self,
        interaction: Interaction,
        mode: str = Mode.CLASSIC,
        planes: Range[int, 1, MAX_PLANES] = MAX_PLANES,
        stake: Range[int, 0] | None = None,
        items: bool = True,
        ending: str = Ending.ALL,
        pace: Range[int, MIN_PACE, MAX_PACE] = DEFAULT_PACE,
    ) -> None:
        async with in_time(interaction) as answer:
            _, settings = member_language(interaction), await check_can_open(interaction)
            stake = settings.default_stake if stake is None else stake
            if stake > settings.max_stake:
                raise RefusalError(_("The highest stake in this server is {cap}.", cap=settings.max_stake))
            terms = Terms(Mode(mode), planes, stake, items, Ending(ending), pace, settings.default_stake)
            table = await self._bot.tables.open(visitor(interaction), _channel(interaction), terms)
            await self._publisher.show(table.id, answer)

    @new.autocomplete("pace")
    async def _suggest_pace(self, interaction: Interaction, typed: str) -> list[Choice[int]]:
        own = [int(typed)] if typed.isdecimal() and MIN_PACE <= int(typed) <= MAX_PACE else []
        _ = member_language(interaction)
        return [Choice(name=duration(_, pace), value=pace) for pace in dict.fromkeys([*own, *_PACES])]

    @app_commands.command(description=N_("Start a friendly duel against the computer"))
    @app_commands.describe(planes=_PLANES_HELP)
    async def solo(self, interaction: Interaction, planes: Range[int, 1, MAX_PLANES] = MAX_PLANES) -> None:
        async with in_time(interaction) as answer:
            await check_can_open(interaction)
            service, player = self._bot.tables, visitor(interaction)
            table = await service.open(player, _channel(interaction), Terms(Mode.DUEL, planes))
            await service.change(table.id, player, partial(lobby.duel_computer, pilot=Pilot.NORMAL))
            await self._publisher.show(table.id, answer)

    @app_commands.command(description=N_("Bring your table to the bottom of the channel"))
    async def board(self, interaction: Interaction) -> None:
        async with in_time(interaction) as answer:
            _ = member_language(interaction)
            own = [
                place
                for phase in (Phase.PLAYING, Phase.LOBBY)
                for place in await self._places_of(interaction, phase)
            ]
            everyones = await rows.places(self._bot.database.reader, OPEN_PHASES, interaction.guild_id)
            here = [place for place in (*own, *everyones) if place.channel == interaction.channel_id]
            if here:
                await self._publisher.show(here[0].table_id, answer, afresh=True)
            elif own:
                raise RefusalError(_("Your table is in {channel}.", channel=f"<#{own[0].channel}>"))
            else:
                raise RefusalError(_("There is no open table in this channel. `/flying new` opens one."))

    @app_commands.command(description=N_("Leave your game for good; your seat still wins or loses its beans"))
    async def quit(self, interaction: Interaction) -> None:
        async with in_time(interaction, private=True) as answer:
            _, reader = member_language(interaction), self._bot.database.reader
            seated = [
                await postings.snapshot(reader, p.table_id)
                for p in await self._places_of(interaction, *OPEN_PHASES)
            ]
            seated = [snapshot for snapshot in seated if not snapshot.has_quit(interaction.user.id)]
            seated = [s for s in seated if s.table.channel == interaction.channel_id] or seated
            if not seated:
                raise RefusalError(_("You have no table to quit."))
            if len(seated) > 1 or seated[0].table.channel != interaction.channel_id:
                prompt = prompts.which_to_quit(_, seated)
                await answer.tell(prompt.question, view=prompt.view)
            else:
                await Press(
                    self._publisher, answer, Click(seated[0].table.id, Verb.AUTOPILOT, (Autopilot.QUIT,))
                ).handle()

    @app_commands.command(name="rules", description=N_("Learn the game, one topic at a time"))
    @app_commands.describe(topic=N_("What to read about"))
    @app_commands.choices(topic=_choices({key: topic.title for key, topic in rules.TOPICS.items()}))
    async def show_rules(self, interaction: Interaction, topic: str = "basics") -> None:
        async with in_time(interaction, private=True) as answer:
            page = await rules.page(member_language(interaction), topic)
            await answer.tell(view=page.view, files=page.files())

    @app_commands.command(description=N_("Games, wins, captures and beans won"))
    @app_commands.describe(member=N_("Whose record to show: yours by default"))
    async def stats(self, interaction: Interaction, member: discord.Member | None = None) -> None:
        async with in_time(interaction, private=True) as answer:
            _, reader, who = (
                member_language(interaction),
                self._bot.database.reader,
                member or interaction.user,
            )
            known = await accounts.find(reader, visitor(interaction).server, who.id)
            career = await rows.career(reader, known.account) if known else Career(0, 0, 0, 0)
            await answer.tell(
                _(
                    "### ✈️ {name}\nGames: **{games}**\nWins: **{wins}** ({share}%)\nCaptures:"
                    " **{captures}**\n"
                    "Beans won, less beans lost: **{beans}**",
                    name=plain(who.display_name),
                    games=career.games,
                    wins=career.wins,
                    share=round(100 * career.wins / max(career.games, 1)),
                    captures=career.captures,
                    beans=career.beans,
                )
            )

    @app_commands.command(
        description=N_("Get a finished game as an animation and a record that anyone can check")
    )
    @app_commands.describe(table=N_("The table's number: your latest game by default"))
    async def replay(self, interaction: Interaction, table: Range[int, 1] | None = None) -> None:
        async with in_time(interaction, private=True) as answer:
            _ = member_language(interaction)
            if table is None:
                finished = await self._places_of(interaction, Phase.FINISHED, limit=1)
                if not finished:
                    raise RefusalError(_("You have not finished a game here yet. Try `/flying solo`."))
                table = finished[0].table_id
            await Press(self._publisher, answer, Click(table, Verb.REPLAY, ())).handle()

    async def _places_of(self, interaction: Interaction, *phases: Phase, limit: int = -1) -> list[Place]:
        reader, asker = self._bot.database.reader, visitor(interaction)
        member = await accounts.find(reader, asker.server, asker.user)
        return await rows.places_of(reader, member.account, phases, limit) if member else []


def _channel(interaction: Interaction) -> int:
    assert interaction.channel_id is not None
    return interaction.channel_id


async def setup(bot: Bot) -> None:
    publisher = Publisher(bot)
    await bot.add_cog(Flying(bot, publisher))
    await bot.add_cog(ChannelEvents(bot, publisher))
    await bot.add_cog(DeadlineLoop(bot, publisher))
