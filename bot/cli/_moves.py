"""The answer to one line of `wingbean moves`."""

import random

from bot.cli._question import QuestionError, read_question
from bot.games import flying
from bot.text.languages import Language


def answer_line(line: bytes, _: Language) -> dict[str, object]:
    try:
        state = read_question(line, _)
    except QuestionError as error:
        return {"error": str(error)}
    if state.roll is None:
        strikes = flying.missile_strikes(state)
        options = [_option(strike.plane, _after(state, strike), perched=False) for strike in strikes]
        best = flying.best_strike(state).plane + 1 if strikes else None
    else:
        options = [_option(move.plane, move.planes, move.perched) for move in flying.legal_moves(state)]
        best = flying.choose_move(flying.Pilot.ACE, state, random.Random(0)).plane + 1 if options else None
    return {"moves": options, "best": best}


def _after(state: flying.State, strike: flying.Strike) -> flying.Planes:
    # A missile draws no die, so any secret will do.
    return flying.play(state, flying.Use(flying.Item.MISSILE, strike.plane), flying.fair_dice(b""))[0].planes


def _option(plane: int, planes: flying.Planes, perched: bool) -> dict[str, object]:
    position = {colour.key: list(planes[colour]) for colour in flying.COLOURS if planes[colour]}
    return {"plane": plane + 1, "planes": position, "perched": perched}
