"""What the types of unit and terrain are called, and completing them and the pieces' names as one types."""

from collections.abc import Iterable
from contextlib import suppress

from discord.app_commands import Choice

from bot.battlefields import editions, versions
from bot.games import kow
from bot.games.kow import Size, TerrainKind, UnitType
from bot.text.languages import N_
from bot.text.quoting import isolated
from cogs.core.bot import Interaction
from cogs.core.request import member_language, server_of

TYPES = {
    UnitType.INFANTRY: N_("Infantry"),
    UnitType.HEAVY_INFANTRY: N_("Heavy infantry"),
    UnitType.LARGE_INFANTRY: N_("Large infantry"),
    UnitType.MONSTROUS_INFANTRY: N_("Monstrous infantry"),
    UnitType.CAVALRY: N_("Cavalry"),
    UnitType.LARGE_CAVALRY: N_("Large cavalry"),
    UnitType.CHARIOT: N_("Chariot"),
    UnitType.MONSTER: N_("Monster"),
    UnitType.TITAN: N_("Titan"),
    UnitType.WAR_ENGINE: N_("War engine"),
    UnitType.SWARM: N_("Swarm"),
}
KINDS = {
    TerrainKind.BUILDING: N_("Building"),
    TerrainKind.WOOD: N_("Wood"),
    TerrainKind.POND: N_("Pond"),
    TerrainKind.HILL: N_("Hill"),
    TerrainKind.FENCE: N_("Fence"),
}
_SIZES = {
    Size.REGIMENT: N_("regiment"),
    Size.HORDE: N_("horde"),
    Size.HERO: N_("hero"),
    Size.TROOP: N_("troop"),
    Size.LEGION: N_("legion"),
}
_MOST_CHOICES = 25
_LONGEST_CHOICE = 100


def _matching(typed: str, choices: Iterable[tuple[str, str]]) -> list[Choice[str]]:
    """Of these labels and values, those that hold every typed word; first, those that start alike."""
    start = kow.fold(typed)
    found = [(a, b) for a, b in choices if all(word in kow.fold(f"{a} {b}") for word in start.split())]
    found.sort(key=lambda choice: not kow.fold(choice[0]).startswith(start))
    return [Choice(name=label, value=value) for label, value in found[:_MOST_CHOICES]]


def _profiles(
    typed: str, choices: Iterable[tuple[str, str]], rules: str = kow.DEFAULT_RULES
) -> list[Choice[str]]:
    """A name before a colon is kept, and whatever can be read as it stands is offered as it stands."""
    name, colon, rest = typed.replace("：", ":").rpartition(":")
    prefix = f"{name}: " if colon else ""
    found = [Choice(name=isolated(prefix) + c.name, value=prefix + c.value) for c in _matching(rest, choices)]
    with suppress(kow.SceneError):
        meant = kow.read_profile(typed, "-", rules)
        same = [each for each in found if kow.read_profile(each.value, "-", rules) == meant]
        found = (same or [Choice(name=typed, value=typed)]) + [each for each in found if each not in same]
    return [each for each in found if max(len(each.name), len(each.value)) <= _LONGEST_CHOICE][:_MOST_CHOICES]


async def complete_type(interaction: Interaction, typed: str) -> list[Choice[str]]:
    _, choices = member_language(interaction), []
    rules = interaction.namespace.rules
    if rules not in kow.RULE_SETS:
        rules = await editions.in_use(
            interaction.client.database, server_of(interaction), interaction.user.id
        )
    for size, size_name in _SIZES.items():
        for kind, kind_name in TYPES.items():
            bases = kow.RULE_SETS[rules].bases[kind]
            if len(set(bases.values())) == 1:
                choices += [(_(kind_name), str(kind))] if size is Size.REGIMENT else []
            elif size in bases:
                choices.append((_("{type} {size}", type=_(kind_name), size=_(size_name)), f"{kind} {size}"))
    return _profiles(typed, choices, rules)


async def complete_terrain(interaction: Interaction, typed: str) -> list[Choice[str]]:
    _ = member_language(interaction)
    return _profiles(typed, ((_(name), str(kind)) for kind, name in KINDS.items()))


def _named_in(stored: str, typed: str, *, units_only: bool) -> list[Choice[str]]:
    """A piece is found by its tag too, and comes first if that is all that was typed."""
    scene = kow.restore_scene(stored)
    tagged = scene.by_what_it_is_called.get(kow.fold(typed))
    pieces = sorted(scene.units if units_only else scene.pieces, key=lambda piece: piece is not tagged)
    found = _matching(typed, ((f"{isolated(p.name)} · {scene.tags[p.name]}", p.name) for p in pieces))
    return sorted(found, key=lambda choice: not tagged or choice.value != tagged.name)


async def _saved_names(interaction: Interaction, typed: str, *, units_only: bool) -> list[Choice[str]]:
    bot = interaction.client
    saved = await versions.load(bot.database, server_of(interaction), interaction.channel_id or 0)
    return (
        await bot.short_jobs.run(_named_in, saved.scene, typed, units_only=units_only) if saved.scene else []
    )


async def complete_unit(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _saved_names(interaction, typed, units_only=True)


async def complete_piece(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _saved_names(interaction, typed, units_only=False)
