"""`/los rules`: each topic in a few lines, with a diagram."""

from bot.games import kow
from bot.text.kow.verdicts import FACES, inches
from bot.text.languages import N_, Language
from cogs.core.content import button
from cogs.core.request import Request
from cogs.kow import messages
from cogs.kow.messages import LOS, Verb
from cogs.kow.names import KINDS, TYPES
from cogs.kow.reports import Report
from renderers.fonts import for_pictures
from renderers.kow import draw_arcs, draw_lengths
from renderers.kow.labelled import sight_picture
from renderers.picture import Picture

TOPICS = {
    "arcs": N_("Arcs"),
    "leader": N_("The leader point"),
    "heights": N_("Heights"),
    "terrain": N_("Terrain"),
    "distance": N_("Distance and range"),
    "die": N_("Too close to call"),
}
_OURS = "⚖️"
# A ruling of this project's own stands in brackets, and is marked.
_LINES: dict[str, list[str | list[str]]] = {
    "arcs": [
        N_("Lines run outward from a base's corners, at 45°, and divide the table into four arcs."),
        N_("A unit sees only into its front arc."),
        N_("The target's arc that holds your leader point is the face that a charge would hit."),
        [N_("The point that you see must itself be in the front arc.")],
        N_("If your group continues the base's diagonals instead, put `arcs diagonal` in the scene."),
    ],
    "leader": [
        N_("A unit looks from its leader point, the middle of its front edge."),
        N_("One clear line from there to any part of the target's base is enough, even to a corner."),
        [N_("Blockers less than 0.1 mm apart count as one, so nobody sees down a seam.")],
    ],
    "heights": [
        N_("Only something at least as tall as both the viewer and the target blocks, friend or foe."),
        N_("An individual never blocks. A height that a unit states for itself wins."),
        N_("A hero is as tall as its type, except that under 2e-gr a cavalry hero is 2."),
        [N_("In 2e, heavy and monstrous infantry, chariots and titans take the nearest type's height.")],
    ],
    "terrain": [
        N_("Buildings, woods and hills block by their height, as units do."),
        N_("A unit with more than half its base on a hill adds the hill's height to its own."),
        [N_("A wood or a hill does not block if your leader point, or any part of the target, is in it.")],
        [N_("A hill never blocks a viewer that stands on it.")],
        [N_("Fences, and terrain of height 0, never block.")],
    ],
    "distance": [
        N_("Distance joins the nearest points of the two bases."),
        N_("Range runs from the viewer's leader point to the nearest point of the target's base."),
    ],
    "die": [
        N_("When the players cannot tell, they roll a die: on 4, 5 or 6 the unit sees."),
        [N_("“Cannot tell” means within 1 mm. A scene can set `tolerance` from 0 to 2.")],
        [N_("A tape is coarser than that, so an answer warns when a slip of 6 mm could change it.")],
    ],
}
_A_AND_B = "A: infantry regiment at 36,10\nB: infantry regiment 150mm ahead of A facing south\n"
EXAMPLES = (
    _A_AND_B + "C: infantry regiment 400mm ahead of A facing south\n",
    _A_AND_B + "C: infantry regiment 400mm ahead 110mm right of A facing south\n",
)
"""The two classic cases: a unit wholly behind another of its height, and one whose edge shows."""
_PAIR = "A: infantry at 36,10\nC: infantry at 36,23 facing south\n"
_SCENES = {
    "leader": EXAMPLES[1],
    "heights": _PAIR.replace("A: infantry", "A: monster") + "B: large infantry at 36,16 facing south",
    "terrain": _PAIR + "{wood}: wood outline 32,18 39,17 41,21 39,24 33,24",
    "distance": "A: infantry horde at 36,10\nC: infantry at 44,17 facing 200",
    "die": _PAIR.replace("36,23", "37.9685,25.748") + "B: infantry at 36,17.874 facing south",
}


def _picture(_: Language, topic: str, rules: str) -> Picture:
    _ = for_pictures(_)
    if topic == "arcs":
        unit = kow.Unit("A", kow.UnitType.INFANTRY, (36, 24))
        faces = {face: _(name) for face, name in FACES.items()}
        return draw_arcs(unit, _(TOPICS[topic]), faces, _("leader point"))
    scene = kow.read_scene(_SCENES[topic].format(wood=_(KINDS[kow.TerrainKind.WOOD])), rules)
    sight = kow.check(scene, "A", "C")
    if topic != "distance":
        return sight_picture(_, sight)
    distance = _("Distance {length}", length=inches(_, sight.distance))
    return draw_lengths(sight, _(TOPICS[topic]), distance, _("Range {length}", length=inches(_, sight.range)))


def _table(_: Language, topic: str) -> list[str]:
    sets = kow.RULE_SETS.values()
    if topic == "heights":
        rows = {_(name): [rules.units[kind] for rules in sets] for kind, name in TYPES.items()}
    elif topic == "terrain":
        rows = {_(name): [rules.terrain[kind] for rules in sets] for kind, name in KINDS.items()}
    else:
        return []
    return [
        "**" + _("Heights under {rule_sets}", rule_sets=" / ".join(kow.RULE_SETS)) + "**",
        *(f"`{' / '.join(map(str, heights))}` {name}" for name, heights in rows.items()),
        "-# "
        + _("Apart from the 2e-gr units, these figures come from errata and players' data, not a rulebook."),
    ]


def page(_: Language, topic: str, rules: str) -> Report:
    lines = [f"### {_(TOPICS[topic])}"]
    lines += [f"- {_(line)}" if isinstance(line, str) else f"- {_OURS} {_(*line)}" for line in _LINES[topic]]
    lines += _table(_, topic)
    note = N_("{mark} marks a ruling of this bot's own. It is unofficial. This server plays {rules}.")
    lines.append("-# " + _(note, mark=_OURS, rules=rules))
    return Report("\n".join(lines), _picture(_, topic, rules), _("Diagram: {topic}", topic=_(TOPICS[topic])))


async def show(request: Request, topic: str) -> None:
    """For everyone, as it is often asked in the middle of an argument."""
    _ = request.shared_language
    report = await request.bot.short_jobs.run(page, _, topic, request.settings.kow_rules)
    others = (button(_(name), LOS, Verb.RULES, 0, other) for other, name in TOPICS.items() if other != topic)
    await request.post(messages.content_of(report, *others))


async def turn_to(request: Request, topic: str) -> None:
    """For the reader alone, so that the page under discussion stays."""
    report = await request.bot.short_jobs.run(page, request.language, topic, request.settings.kow_rules)
    await request.tell(messages.content_of(report))
