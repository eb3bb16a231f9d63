"""Setting up a position and loaded dice on a real stored table."""

from dataclasses import replace
from itertools import count

from bot.games.flying import COLOURS, commitment, fair_dice
from bot.tables import snapshots
from bot.tables.storage import codec
from tests.support.stored import sql


def secret_for(faces, drawn=0):
    """A real secret whose next dice show these faces."""
    for attempt in count():
        secret = attempt.to_bytes(32, "big")
        dice = fair_dice(secret)
        if all(dice(drawn + n) == face for n, face in enumerate(faces)):
            return secret
    raise AssertionError


async def arrange(database, table_id, *planes, dice=(), turn=0):
    """Seat the players in their accounts' order, computers last, with these planes and dice to come.

    Two players are red and blue. The first in that order is about to roll, unless `turn` says another.
    """
    table = (await snapshots.load(database, table_id)).table
    colours = table.game.state.colours if len(table.seats) > 2 else COLOURS[::2]
    in_order = sorted(table.seats, key=lambda seat: seat.account or float("inf"))
    seats = tuple(replace(seat, colour=colour) for seat, colour in zip(in_order, colours, strict=True))
    rows = dict(zip(colours, planes or [(-1,) * table.terms.planes] * len(seats), strict=True))
    state = table.game.state._replace(
        planes=tuple(tuple(rows.get(colour, ())) for colour in COLOURS),
        turn=colours[turn],
        roll=None,
        turn_is_fresh=True,
    )
    secret = secret_for(dice, state.dice_drawn)
    game = replace(
        table.game, state=state, first=colours[turn], commitment=commitment(secret), log=(), die=None
    )
    table = replace(table, seats=seats, game=game, version=table.version + 1)
    query = "UPDATE tables SET data = ?, version = ?, secret = ? WHERE id = ?"
    await sql(database, query, codec.encode(table), table.version, secret, table_id)


async def count_as_played(database, table_id, choices=(1000,) * 4):
    """However the game goes on, those who are playing now will have made most of their choices."""
    table = (await snapshots.load(database, table_id)).table
    made = zip(table.seats, choices, strict=False)
    seats = tuple(seat if seat.autopilot else replace(seat, own_choices=own) for seat, own in made)
    query = "UPDATE tables SET data = ? WHERE id = ?"
    await sql(database, query, codec.encode(replace(table, seats=seats)), table_id)
