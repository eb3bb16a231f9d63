"""Any stretch of a game, turn by turn and with nothing left out."""

from collections.abc import Sequence

from bot.games.flying import Rolled, new_game, play
from bot.tables import log
from bot.tables.model import Table, Turn
from bot.tables.records.record import Step


def turns_from(table: Table, stored_steps: Sequence[object], first: int) -> list[Turn]:
    """From the action with this number on. Steps keep only where a move ended, so they are played again."""
    game, steps = table.started_game, [Step.model_validate(step) for step in stored_steps]
    faces = [face for step in steps for face in step.dice]
    state = new_game(game.state.rules, game.state.colours, game.first, table.terms.planes)
    turns: dict[int, Turn] = {}
    number, die = 0, None
    for action, step in enumerate(steps):
        number += state.turn_is_fresh
        state, events = play(state, step.as_action(), faces.__getitem__)
        for event in events:
            if isinstance(event, Rolled):
                die = event
            elif action >= first:
                turn = turns.get(number) or Turn(number, 0, event.colour, on_autopilot=False)
                turns[number] = log.extended(turn, event, die)
    return list(turns.values())
