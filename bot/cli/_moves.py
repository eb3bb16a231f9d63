"""The answer to one line of `wingbean moves`."""

import random

from bot.cli._question import QuestionError, read_question
from bot.games.flying import (
    COLOURS,
    Item,
    Pilot,
    Planes,
    State,
    Strike,
    Use,
    best_strike,
    choose_move,
    fair_dice,
    legal_moves,
    missile_strikes,
    play,
)
from bot.text.languages import Language


def answer_line(line: bytes, _: Language) -> dict[str, object]:
    try:
        state = read_question(line, _)
    except QuestionError as error:
        return {"error": str(error)}
    if state.roll is None:
        strikes = missile_strikes(state)
        options = [_option(strike.plane, _after(state, strike), perched=False) for strike in strikes]
        best = best_strike(state).plane + 1 if strikes else None
    else:
        options = [_option(move.plane, move.planes, move.perched) for move in legal_moves(state)]
        best = choose_move(Pilot.ACE, state, random.Random(0)).plane + 1 if options else None
    return {"moves": options, "best": best}


def _after(state: State, strike: Strike) -> Planes:
    # A missile draws no die, so any secret will do.
    return play(state, Use(Item.MISSILE, strike.plane), fair_dice(b""))[0].planes


def _option(plane: int, planes: Planes, perched: bool) -> dict[str, object]:
    position = {colour.key: list(planes[colour]) for colour in COLOURS if planes[colour]}
    return {"plane": plane + 1, "planes": position, "perched": perched}
