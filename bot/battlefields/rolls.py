"""The dice that have been rolled in each channel, so that asking again brings no new one.

A roll names nobody and holds nothing that was typed. So it outlasts its check, and the erasure of its asker.
"""

import hmac
from typing import Any, NamedTuple

from sqlalchemy import Column, select

from bot.battlefields import outside
from bot.battlefields.close_calls import CloseCall
from bot.db.database import Database
from bot.db.operations import Reader, Transaction, read, transaction
from bot.db.paging import delete_in_batches
from bot.db.schema import CHECKS, ROLLS
from bot.members import tombstones
from bot.members.calendar import DAY

DAYS_KEPT = 90
SECONDS_KEPT_BY_EYE = 30 * 60
"""Where nothing was measured, a later turn's dispute looks just like this one, and needs a die of its own."""


class Asked(NamedTuple):
    """What a die is wanted for. Sight and a charge share one die, and cover has another."""

    server: int
    channel: int
    check: int
    call: CloseCall
    for_cover: bool = False

    @property
    def column(self) -> Column[Any]:
        """The column in which a saved check notes this die."""
        return CHECKS.c.cover_die if self.for_cover else CHECKS.c.die


def _place(reader: Reader, asked: Asked) -> bytes:
    """Return a keyed hash of the channel and the kind of die, as the id of a DM would lead to a person."""
    return hmac.digest(tombstones.keyed_hash(reader, asked.channel), asked.column.name.encode(), "sha256")


def _in_channel(reader: Reader, asked: Asked, now: float) -> int | None:
    rolls = select(*ROLLS.c["call", "die"]).where(
        ROLLS.c.place == _place(reader, asked), ROLLS.c.until >= now
    )
    earlier = reader.all(rolls.order_by(ROLLS.c.id))
    return next(
        (die for call, die in earlier if asked.call.is_same_as(CloseCall.model_validate_json(call))), None
    )


def _on_check(reader: Reader, asked: Asked) -> int | None:
    die: int | None = reader.value(select(asked.column).filter_by(server=asked.server, id=asked.check))
    return die


@read
def find(reader: Reader, asked: Asked, now: float) -> int | None:
    """Return the die that stands, if one has been rolled."""
    return _on_check(reader, asked) or _in_channel(reader, asked, now)


@transaction
def settle(tx: Transaction, asked: Asked, thrown: int, now: float) -> tuple[int, bool]:
    """Return the die that stands, and whether it is the one just thrown."""
    outside.take_turn(tx, asked.server)
    on_check, in_channel = _on_check(tx, asked), _in_channel(tx, asked, now)
    die = on_check or in_channel or thrown
    if not in_channel:
        until = now + (SECONDS_KEPT_BY_EYE if asked.call.by_eye else DAYS_KEPT * DAY)
        call = asked.call.model_dump_json(exclude_defaults=True)
        tx.insert(ROLLS, server=asked.server, place=_place(tx, asked), call=call, die=die, until=until)
    tx.run(CHECKS.update().filter_by(server=asked.server, id=asked.check).values({asked.column: die}))
    return die, not (on_check or in_channel)


async def drop_expired(database: Database, now: float) -> None:
    await delete_in_batches(database, ROLLS, ROLLS.c.until < now, database.shards.owning(ROLLS.c.server))
