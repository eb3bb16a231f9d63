"""The `/flying` commands."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.games.flying import MAX_PLANES, Ending, Mode, Pilot
from bot.refusal import RefusalError
from bot.tables import lobby, snapshots
from bot.tables.model import DEFAULT_PACE, MAX_PACE, MIN_PACE, Autopilot, Phase, Terms
from bot.tables.refusals import TableCause
from bot.tables.storage import results, rows
from bot.text.languages import N_
from bot.text.quoting import plain
from cogs.core.bot import Bot, Interaction
from cogs.core.policy import Cost, Gate, Policy
from cogs.core.request import Request, member_language
from cogs.core.router import choices, command
from cogs.flying import buttons
from cogs.flying.buttons import Press
from cogs.flying.delivery.channel_events import ChannelEvents
from cogs.flying.delivery.deadline_loop import DeadlineLoop
from cogs.flying.delivery.publisher import Publisher
from cogs.flying.ids import FLY, Verb
from cogs.flying.replays import Replays
from cogs.flying.views import prompts, rules
from cogs.flying.views.words import duration

_OPENING = Policy(Gate.FLYING, public=True)
_LOOKING = Policy(Gate.OPEN, Cost.CHEAP)
_REPLAYING = Policy(Gate.OPEN)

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


class Flying(commands.GroupCog, group_name="flying", group_description=N_("Play Flying Chess")):
    def __init__(self, bot: Bot, publisher: Publisher) -> None:
        self._tables = bot.tables
        self._publisher = publisher
        self._replays = Replays()
        bot.router.add((FLY, int, Verb.REPLAY), self._replays.send, _REPLAYING)
        bot.router.add((FLY, "0", Verb.RULES, str), _show_rules, _LOOKING)

    @command(N_("Open a table for others to join"), _OPENING)
    @app_commands.describe(
        mode=N_("Who plays against whom: classic by default"),
        planes=_PLANES_HELP,
        stake=N_("Beans for each plane: 0 for a friendly game"),
        items=N_("Whether items can be bought: yes by default"),
        ending=N_("When a team wins"),
        pace=N_("Seconds for each move, from 15 up to a day: 60 by default"),
    )
    @app_commands.choices(mode=choices(_MODES), ending=choices(_ENDINGS))
    async def new(
        self,
        request: Request,
        mode: str = Mode.CLASSIC,
        planes: Range[int, 1, MAX_PLANES] = MAX_PLANES,
        stake: Range[int, 0] | None = None,
        items: bool = True,
        ending: str = Ending.ALL,
        pace: Range[int, MIN_PACE, MAX_PACE] = DEFAULT_PACE,
    ) -> None:
        buttons.check_can_open(request)
        usual, cap = request.settings.usual_stake, request.settings.max_stake
        if stake and stake > cap:
            raise RefusalError(TableCause.STAKE_TOO_HIGH, cap=cap)
        stake = usual if stake is None else stake
        terms = Terms(Mode(mode), planes, stake, items, Ending(ending), pace, usual)
        table = await self._tables.open(request.visitor, request.channel, terms)
        await self._publisher.show(table.id, request)

    @new.autocomplete("pace")
    async def _suggest_pace(self, interaction: Interaction, typed: str) -> list[Choice[int]]:
        own = [int(typed)] if typed.isdecimal() and MIN_PACE <= int(typed) <= MAX_PACE else []
        _ = member_language(interaction)
        return [Choice(name=duration(_, pace), value=pace) for pace in dict.fromkeys([*own, *_PACES])]

    @command(N_("Start a friendly duel against the computer"), _OPENING)
    @app_commands.describe(planes=_PLANES_HELP)
    async def solo(self, request: Request, planes: Range[int, 1, MAX_PLANES] = MAX_PLANES) -> None:
        buttons.check_can_open(request)
        table = await self._tables.open(request.visitor, request.channel, Terms(Mode.DUEL, planes))
        await self._tables.change(table.id, request.visitor, partial(lobby.duel_computer, pilot=Pilot.NORMAL))
        await self._publisher.show(table.id, request)

    @command(N_("Bring your table to the bottom of the channel"), Policy(Gate.OPEN, public=True))
    async def board(self, request: Request) -> None:
        own = await rows.tables_of(request.database, request.account)
        own.sort(key=lambda table: table.phase is Phase.LOBBY)
        everyones = await rows.open_places(request.database, request.server)
        here = [table.id for table in own if table.channel == request.channel]
        here += [place.table_id for place in everyones if place.channel == request.channel]
        if not here and own:
            raise RefusalError(TableCause.TABLE_IS_ELSEWHERE, channel=f"<#{own[0].channel}>")
        if not here:
            raise RefusalError(TableCause.NO_TABLE_HERE)
        await self._publisher.show(here[0], request, afresh=True)

    @command(N_("Leave your game for good; your seat still wins or loses its beans"), _LOOKING)
    async def quit(self, request: Request) -> None:
        seated = await snapshots.not_quit_by(request.database, request.account)
        here = [snapshot for snapshot in seated if snapshot.table.channel == request.channel]
        if not seated:
            raise RefusalError(TableCause.NOTHING_TO_QUIT)
        if len(here) == 1:
            press = Press(self._publisher, request, here[0].table.id)
            await press.handle(Verb.AUTOPILOT, Press.hand_over, Autopilot.QUIT)
        else:
            await request.tell(prompts.which_to_quit(request.language, here or seated))

    @command(N_("Learn the game, one topic at a time"), _LOOKING, name="rules")
    @app_commands.describe(topic=N_("What to read about"))
    @app_commands.choices(topic=choices({key: topic.title for key, topic in rules.TOPICS.items()}))
    async def show_rules(self, request: Request, topic: str = "basics") -> None:
        await _show_rules(request, topic)

    @command(N_("Games, wins, captures and beans won"), _LOOKING)
    @app_commands.describe(member=N_("Whose record to show: yours by default"))
    async def stats(self, request: Request, member: discord.Member | None = None) -> None:
        who = member or request.interaction.user
        _, career = request.language, await results.career(request.database, request.server, who.id)
        await request.tell(
            _(
                "### ✈️ {name}\nGames: **{games}**\nWins: **{wins}** ({share}%)\nCaptures: **{captures}**\n"
                "Beans won, less beans lost: **{beans}**",
                name=plain(who.display_name),
                games=career.games,
                wins=career.wins,
                share=round(100 * career.wins / max(career.games, 1)),
                captures=career.captures,
                beans=career.beans,
            )
        )

    @command(N_("Get a finished game as an animation and a record that anyone can check"), _REPLAYING)
    @app_commands.describe(table=N_("The table's number: your latest game by default"))
    async def replay(self, request: Request, table: Range[int, 1] | None = None) -> None:
        table = table or await rows.last_finished(request.database, request.account)
        if table is None:
            raise RefusalError(TableCause.NEVER_FINISHED)
        await self._replays.send(request, table)


async def _show_rules(request: Request, topic: str) -> None:
    await request.show_page(await rules.page(request.language, topic, request.bot.short_jobs))


async def setup(bot: Bot) -> None:
    publisher = Publisher(bot)
    buttons.add_routes(bot.router, publisher)
    await bot.add_cog(Flying(bot, publisher))
    await bot.add_cog(ChannelEvents(bot, publisher))
    await bot.add_cog(DeadlineLoop(bot, publisher))
