"""What a table remembers of the rules' events: the short log, and each seat's tallies."""

from collections.abc import Iterable
from dataclasses import replace

from bot.games.flying import Event, Item, Moved, Passed, Rolled, ThirdSix, Used
from bot.tables.model import Game, Seat, Throw, Turn

_THROWS_KEPT = 4
_EARLIER_TURNS_KEPT = 3


def logged(game: Game, events: Iterable[Event], run: int, on_autopilot: bool) -> Game:
    die, log = game.die, game.log
    for event in events:
        if isinstance(event, Rolled):
            die = event
            continue
        if log and log[-1].number == game.turns:
            log, turn = log[:-1], replace(log[-1], run=run)
        else:
            turn = Turn(game.turns, run, event.colour, on_autopilot)
        log = _trimmed((*log, extended(turn, event, die, slice(-_THROWS_KEPT, None))), run)
    return replace(game, die=die, log=log)


def extended(
    turn: Turn, event: Moved | Passed | Used | ThirdSix, die: Rolled | None, kept: slice = slice(None)
) -> Turn:
    """`die` is the latest roll, and `kept` says which of the turn's throws to keep."""
    if isinstance(event, Used):
        return replace(turn, used=event)
    assert die is not None
    move = event.move if isinstance(event, Moved) else None
    third_six = event if isinstance(event, ThirdSix) else None
    return replace(turn, throws=(*turn.throws, Throw(die, move, third_six))[kept])


def _trimmed(log: tuple[Turn, ...], run: int) -> tuple[Turn, ...]:
    """Each colour's latest turn, and turns of this run in which an item was used or a plane was hit."""
    latest = {turn.colour: turn.number for turn in log}.values()
    earlier = [
        turn.number
        for turn in log
        if turn.number not in latest
        and turn.run == run
        and (turn.used or any(t.third_six or (t.move and t.move.casualties) for t in turn.throws))
    ]
    kept = {*latest, *earlier[-_EARLIER_TURNS_KEPT:]}
    return tuple(turn for turn in log if turn.number in kept)


def latest_run(game: Game) -> list[Moved | Used | ThirdSix]:
    """What the last click that moved anything set off, oldest first."""
    events: list[Moved | Used | ThirdSix] = []
    for turn in game.log:
        if turn.run == game.log[-1].run:
            events += [turn.used] if turn.used else []
            events += [Moved(turn.colour, throw.move) for throw in turn.throws if throw.move]
            events += [throw.third_six for throw in turn.throws if throw.third_six]
    return events


def tallied(seat: Seat, events: Iterable[Event]) -> Seat:
    faces, captures = list(seat.faces), seat.captures
    for event in events:
        if isinstance(event, Rolled) and event.item is not Item.SIX_DIE:
            for face in event.faces:
                faces[face - 1] += 1
        elif isinstance(event, Moved):
            captures += len(event.move.casualties)
        elif isinstance(event, Used) and event.strike:
            captures += 1
    return replace(seat, faces=tuple(faces), captures=captures)
