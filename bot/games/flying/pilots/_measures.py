"""A position as the ace sees it: a dozen measures of each colour's progress, dangers and chances."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from bot.games.flying._board import COLOURS, GOAL, Colour, Planes, is_on_ring
from bot.games.flying._modes import ENEMIES, Mode
from bot.games.flying.pilots._odds import WORTH, encounters


@dataclass(slots=True)
class Measures:
    """Sums over one colour's planes. A *risk* is a worth times the chance that one roll each hits it."""

    journey_left: float = 0.0
    stacked: float = 0.0
    """The number of its planes that are in stacks."""
    blocked: float = 0.0
    """The chance, for each of its planes, that a roll runs into an enemy stack."""
    risk_before_turn: float = 0.0
    """To lone planes, from the enemies who roll before it does."""
    risk_after_turn: float = 0.0
    leading_risk: float = 0.0
    """Both of those, weighted once more by worth."""
    stack_risk: float = 0.0
    attack: float = 0.0
    """The risk in which it puts lone enemy planes."""
    near_loss: float = 0.0
    near_stack_loss: float = 0.0
    far_loss: float = 0.0
    near_gain: float = 0.0
    far_gain: float = 0.0


MEASURES = [field.name for field in fields(Measures)]


def measure(mode: Mode, planes: Planes, turn: Colour, dazzled: Sequence[bool]) -> list[Measures]:
    """Each colour's measures when `turn` is about to roll."""
    rows = [[step for step in row if step != GOAL] for row in planes]
    stacks = [[step for step in row if row.count(step) > 1 and is_on_ring(step)] for row in rows]
    measures = [
        Measures(sum([1 - WORTH[step] for step in row]), len(stacked))
        for row, stacked in zip(rows, stacks, strict=True)
    ]
    for enemy in COLOURS:
        victims = ENEMIES[mode][enemy]
        attacker = measures[enemy]
        stopped = dict.fromkeys(rows[enemy], 0)
        for colour in victims:
            for stack in stacks[colour]:
                meetings = encounters((enemy - colour) % 4)[stack]
                for step in stopped:
                    stopped[step] |= meetings[step].stopped
        attacker.blocked = sum([stopped[step].bit_count() for step in rows[enemy]]) / 6

        for colour in victims:
            victim, table = measures[colour], encounters((enemy - colour) % 4)
            for own in rows[colour]:
                meetings, faces, near, far = table[own], 0, 0.0, 0.0
                for step in rows[enemy]:
                    meeting = meetings[step]
                    if meeting.hits:
                        faces |= (meeting.dazzled_hits if dazzled[enemy] else meeting.hits) & ~stopped[step]
                    near += meeting.near
                    far += meeting.far
                risk = WORTH[own] * faces.bit_count() / 6
                victim.far_loss += far
                attacker.far_gain += far
                if own in stacks[colour]:
                    victim.stack_risk += risk
                    victim.near_stack_loss += near
                    continue
                if (enemy - turn) % 4 < (colour - turn) % 4:
                    victim.risk_before_turn += risk
                else:
                    victim.risk_after_turn += risk
                victim.leading_risk += risk * WORTH[own]
                victim.near_loss += near
                attacker.attack += risk
                attacker.near_gain += near
    return measures
