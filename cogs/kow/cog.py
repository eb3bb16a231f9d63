"""The `/los` commands, and the way in for their buttons and modals."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.games import kow
from bot.text.languages import N_
from cogs.core.bot import Bot, Interaction, member_language
from cogs.core.executors import stop_worker
from cogs.core.refusals import RefusalError
from cogs.kow import battlefield, changes, checks, messages, quick, rules
from cogs.kow.messages import Verb
from cogs.kow.names import complete_piece, complete_terrain, complete_type, complete_unit

_FORMS = {
    Verb.CHECK_FORM: checks.submitted,
    Verb.TAPE_FORM: quick.submitted,
    Verb.SCENE_FORM: battlefield.submitted,
}
_FILE_HELP = N_("A scene as a text or JSON file")


async def _serve(interaction: Interaction, work: Callable[[], Awaitable[None]]) -> None:
    async with messages.serving(interaction):
        await messages.admit(interaction)
        await work()


async def _press(interaction: Interaction, verb: str, number: int, detail: str) -> None:
    match verb:
        case Verb.EDIT:
            await checks.edit(interaction, number)
        case Verb.SWAP:
            await checks.swap(interaction, number)
        case Verb.ROLL:
            await checks.roll(interaction, number)
        case Verb.ANSWER:
            await quick.answered(interaction, number, detail)
        case Verb.MEASURE:
            await quick.measure(interaction, number, detail)
        case Verb.FIX_SCENE:
            await battlefield.fix(interaction, number)
        case Verb.UNDO:
            await battlefield.undo(interaction, number)
        case Verb.RULES:
            await rules.turn_to(interaction, detail)
        case _:
            _ = member_language(interaction)
            raise RefusalError(_("That button no longer works. Please use the command again."))


@app_commands.guild_only()
class Sight(commands.GroupCog, group_name="los", group_description=N_("Kings of War line of sight")):
    async def cog_unload(self) -> None:
        await stop_worker()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if not (found := messages.read_id(interaction)):
            return
        verb, number, _detail = found
        if verb in _FORMS:
            # Each passes the gate itself, once it can give the typed text back.
            async with messages.serving(interaction):
                await _FORMS[Verb(verb)](interaction, number)
        else:
            await _serve(interaction, partial(_press, interaction, *found))

    @app_commands.command(
        description=N_("Can one unit see another? Paste a scene, or use the saved battlefield")
    )
    @app_commands.describe(
        viewer=N_("The unit that looks"),
        target=N_("The unit that it looks at: leave it out to list all that it sees"),
        file=_FILE_HELP,
    )
    @app_commands.autocomplete(viewer=complete_unit, target=complete_unit)
    async def check(
        self,
        interaction: Interaction,
        viewer: str = "",
        target: str = "",
        file: discord.Attachment | None = None,
    ) -> None:
        if file:
            await _serve(interaction, lambda: checks.answer_file(interaction, file, viewer, target))
        else:
            await _serve(interaction, lambda: checks.check(interaction, viewer, target))

    @app_commands.command(description=N_("Settle a dispute at the table, with no more than a tape measure"))
    @app_commands.describe(
        viewer=N_("Your unit's type, such as cavalry regiment"),
        target=N_("The target's type"),
        between=N_("The type of a unit in the way"),
        terrain=N_("Terrain in the way, such as wood, or hill height 2"),
        rules=N_("The rule set, if not this server's own"),
    )
    @app_commands.autocomplete(
        viewer=complete_type, target=complete_type, between=complete_type, terrain=complete_terrain
    )
    @app_commands.choices(rules=[Choice(name=name, value=name) for name in kow.RULE_SETS])
    async def quick(
        self,
        interaction: Interaction,
        viewer: str,
        target: str,
        between: str = "",
        terrain: str = "",
        rules: str | None = None,
    ) -> None:
        optional = {"between": between, "terrain": terrain}
        profiles = {"viewer": viewer, "target": target} | {
            role: text for role, text in optional.items() if text
        }
        await _serve(interaction, lambda: quick.start(interaction, profiles, rules))

    @app_commands.command(description=N_("See the two classic cases, with nothing to type"))
    async def example(self, interaction: Interaction) -> None:
        await _serve(interaction, lambda: checks.show_examples(interaction))

    @app_commands.command(description=N_("How line of sight works, with diagrams"))
    @app_commands.describe(topic=N_("What to explain"))
    @app_commands.choices(topic=[Choice(name=name, value=topic) for topic, name in rules.TOPICS.items()])
    async def rules(self, interaction: Interaction, topic: str = "arcs") -> None:
        await _serve(interaction, lambda: rules.show(interaction, topic))

    @app_commands.command(description=N_("Set up or rewrite this channel's battlefield"))
    @app_commands.describe(file=_FILE_HELP)
    async def scene(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        await _serve(interaction, lambda: battlefield.set_up(interaction, file))

    @app_commands.command(description=N_("Put a unit or terrain on the battlefield, or replace one"))
    @app_commands.describe(piece=N_("Such as Knights: cavalry regiment at 36,10 facing north"))
    async def place(self, interaction: Interaction, piece: Range[str, 1, 1500]) -> None:
        how = partial(changes.place, piece)
        await _serve(interaction, lambda: battlefield.change(interaction, how, may_start=True))

    @app_commands.command(description=N_("Move a unit on the battlefield, then pivot it about its centre"))
    @app_commands.describe(
        unit=N_("The unit to move"),
        forward=N_("Inches ahead: negative to go back"),
        sideways=N_("Inches to its right: negative to go left"),
        pivot=N_("Degrees clockwise, after the move: negative to turn left"),
    )
    @app_commands.autocomplete(unit=complete_unit)
    async def move(
        self,
        interaction: Interaction,
        unit: str,
        forward: Range[float, -500.0, 500.0] = 0,
        sideways: Range[float, -500.0, 500.0] = 0,
        pivot: Range[float, -360.0, 360.0] = 0,
    ) -> None:
        how = partial(changes.move, unit, forward, sideways, pivot)
        await _serve(interaction, lambda: battlefield.change(interaction, how))

    @app_commands.command(description=N_("Take a unit or terrain off the battlefield"))
    @app_commands.describe(piece=N_("What to remove"))
    @app_commands.autocomplete(piece=complete_piece)
    async def remove(self, interaction: Interaction, piece: str) -> None:
        await _serve(interaction, lambda: battlefield.change(interaction, partial(changes.remove, piece)))

    @app_commands.command(
        description=N_("Clear the battlefield away, so that anyone can start a new one here")
    )
    async def clear(self, interaction: Interaction) -> None:
        await _serve(interaction, lambda: battlefield.change(interaction, changes.clear))

    @app_commands.command(description=N_("Let another player change your battlefield"))
    @app_commands.describe(member=N_("The player"), allow=N_("False takes the right away again"))
    async def share(self, interaction: Interaction, member: discord.Member, allow: bool = True) -> None:
        await _serve(interaction, lambda: battlefield.share(interaction, member, allowed=allow))

    @app_commands.command(name="map", description=N_("Draw the battlefield"))
    @app_commands.describe(
        around=N_("Show only the part around this unit"), viewer=N_("Shade what this unit cannot see")
    )
    @app_commands.autocomplete(around=complete_unit, viewer=complete_unit)
    async def draw_map(
        self, interaction: Interaction, around: str | None = None, viewer: str | None = None
    ) -> None:
        await _serve(interaction, lambda: battlefield.show_map(interaction, around, viewer))

    @app_commands.command(description=N_("Get the battlefield as a file"))
    async def export(self, interaction: Interaction) -> None:
        await _serve(interaction, lambda: battlefield.export(interaction))


@app_commands.guild_only()
async def _check_post(interaction: Interaction, post: discord.Message) -> None:
    await _serve(interaction, lambda: checks.check_post(interaction, post))


async def setup(bot: Bot) -> None:
    await bot.add_cog(Sight())
    bot.tree.add_command(app_commands.ContextMenu(name=N_("Check this scene"), callback=_check_post))
