"""A move in words."""

from typing import TypeAlias

from bot.games import flying
from bot.games.flying import Colour, Move
from bot.text.languages import N_, Language

AnyRules: TypeAlias = flying.Rules | flying.CustomRules

COLOUR_NAMES = {
    Colour.RED: N_("red"),
    Colour.YELLOW: N_("yellow"),
    Colour.BLUE: N_("blue"),
    Colour.GREEN: N_("green"),
}


def victims_of(move: Move) -> list[Colour]:
    return list(dict.fromkeys(casualty.colour for casualty in move.casualties))


def outcome_of(_: Language, rules: AnyRules, colour: Colour, move: Move, victims: str) -> str:
    kinds = {leg.kind for leg in move.legs}
    start, end = move.legs[0].start, move.legs[-1].end
    parts = []
    if flying.LegKind.TAKE_OFF in kinds:
        parts.append(_("take off"))
    elif flying.LegKind.FLIGHT in kinds:
        parts.append(_("fly"))
    elif flying.LegKind.JUMP in kinds:
        parts.append(_("jump"))
    elif flying.LegKind.BOUNCE in kinds:
        parts.append(_("bounce back"))

    if move.crashed:
        parts.append(_("crash, taking {names} along", names=victims))
    elif move.casualties:
        parts.append(_("capture {names}", names=victims))
    elif move.perched:
        parts.append(_("perch on a stack"))
    elif move.arrived:
        parts.append(_("reach the goal"))
    elif start <= flying.LAST_RING_STEP < end:
        parts.append(_("enter the home lane"))
    elif flying.is_on_ring(end) and flying.stack_size(rules, move.planes, colour, end):
        parts.append(_("make a stack"))

    if len(parts) == 2:
        return _("{first}, {then}", first=parts[0], then=parts[1])
    return parts[0] if parts else _("forward {steps}", steps=end - start)
