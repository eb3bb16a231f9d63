"""Computer pilots. A pilot sees the position, and never the dice to come."""

import random
from enum import StrEnum

from bot.games.flying._actions import IllegalActionError
from bot.games.flying._board import AIRBORNE, CROSSING, HANGAR, Planes, with_step
from bot.games.flying._items import Strike, missile_strikes
from bot.games.flying._moves import Move, stack_size
from bot.games.flying._state import State
from bot.games.flying._turns import distinct_moves, movable, move_of, seat_after
from bot.games.flying.pilots._odds import WORTH, encounters

_RISK_WEIGHT = 0.6
"""The share of a risk that `normal` counts: it may be hit later wherever it stands."""


class Pilot(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    ACE = "ace"


def choose_move(pilot: Pilot, state: State, rng: random.Random) -> Move:
    """The pilot's use of the waiting roll. Only `easy` draws on `rng`."""
    planes = movable(state)
    if not planes:
        raise IllegalActionError("no plane can move now")
    if pilot is Pilot.EASY:
        return move_of(state, rng.choice(planes))
    if pilot is Pilot.NORMAL:
        return max(distinct_moves(state), key=lambda move: _progress_less_risk(state, move))
    return max(distinct_moves(state), key=lambda m: _chance_of_winning(state, m.planes, state.rolls_again))


def best_strike(state: State) -> Strike:
    """The missile that the ace would fire, of those that `missile_strikes` lists."""
    strikes = missile_strikes(state)
    if not strikes:
        raise IllegalActionError("no plane has a target")

    def chance_after(strike: Strike) -> float:
        planes = with_step(state.planes, strike.victim.colour, strike.victim.plane, HANGAR)
        return _chance_of_winning(state, planes, keeps_turn=True)

    return max(strikes, key=chance_after)


def _progress_less_risk(state: State, move: Move) -> float:
    """The worth of own planes and of enemies sent home, less some of what one roll each could take."""
    row, enemies = move.planes[state.turn], state.rules.mode.enemies(state.turn)
    # Setting back one of three rivals also helps the other two.
    rivals = 1 if state.rules.mode.has_teams else 3 - move.planes.count(())
    score = sum([WORTH[casualty.step] for casualty in move.casualties]) / rivals
    for step in row:
        score += WORTH[step]
        if AIRBORNE < step <= CROSSING and not stack_size(state.rules, move.planes, state.turn, step):
            for enemy in enemies:
                meetings, faces = encounters((enemy - state.turn) % 4)[step], 0
                for enemy_step in move.planes[enemy]:
                    faces |= meetings[enemy_step].hits
                score -= _RISK_WEIGHT * WORTH[step] * faces.bit_count() / 6
    return score


def _chance_of_winning(state: State, planes: Planes, keeps_turn: bool) -> float:
    # Imported here, as every command loads the rules and few of them need numpy.
    from bot.games.flying.pilots._network import trained_network

    turn = state.turn if keeps_turn else seat_after(planes, state.turn)
    dazzled = [status.dazzled for status in state.statuses]
    # A dazzle ends with its victim's turn.
    dazzled[state.turn] &= keeps_turn
    return trained_network(state.rules.house.finish).chance(state.rules, planes, state.turn, turn, dazzled)
