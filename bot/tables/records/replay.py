"""Playing a record again from its secret, to find the first thing in it that was altered."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from bot.games.flying import Event, Rules, State, commitment, fair_dice, is_legal, new_game, play
from bot.tables.records.record import Record, Step, colour_of, key_of, step_of


class Altered(Enum):
    SECRET = auto()
    PLAYERS = auto()
    ACTION = auto()
    DIE = auto()
    MOVE = auto()
    UNFINISHED = auto()
    WINNERS = auto()


@dataclass(eq=False)
class AlteredRecordError(Exception):
    """`step` counts from 1 and `die` from 0. `found` is the record's, and `expected` the secret's."""

    what: Altered
    step: int = 0
    die: int = 0
    found: Step | None = None
    expected: Step | None = None


def replay(record: Record) -> Iterator[tuple[State, list[Event]]]:
    """The opening position, then the position and events after each step."""
    secret = bytes.fromhex(record.secret)
    if commitment(secret) != record.commitment.lower():
        raise AlteredRecordError(Altered.SECRET)
    dice = fair_dice(secret)
    state = _opening(record)
    yield state, []
    for number, found in enumerate(record.steps, 1):
        action, drawn, colour = found.as_action(), state.dice_drawn, state.turn
        if found.colour != key_of(colour) or not is_legal(state, action):
            raise AlteredRecordError(Altered.ACTION, number, found=found)
        state, events = play(state, action, dice)
        expected = step_of(colour, action, events)
        if found.dice != expected.dice:
            first_matches = len(expected.dice) > 1 and found.dice[:1] == expected.dice[:1]
            raise AlteredRecordError(Altered.DIE, number, drawn + first_matches, found, expected)
        if found != expected:
            raise AlteredRecordError(Altered.MOVE, number, found=found, expected=expected)
        yield state, events
    if not state.is_over:
        raise AlteredRecordError(Altered.UNFINISHED, len(record.steps))
    if set(record.winners) != set(map(key_of, state.winners)):
        raise AlteredRecordError(Altered.WINNERS)


def _opening(record: Record) -> State:
    colours = [colour_of(player.colour) for player in record.players]
    if len(set(colours)) < len(colours):
        raise AlteredRecordError(Altered.PLAYERS)
    try:
        rules = Rules(record.mode, record.ending, record.items)
        return new_game(rules, colours, colour_of(record.first), record.planes)
    except ValueError:
        raise AlteredRecordError(Altered.PLAYERS) from None
