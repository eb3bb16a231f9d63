"""A finished game as a record file and an animation."""

from cachetools import TTLCache

from bot.locks import Locks
from bot.tables import snapshots
from bot.tables.records.record import Record
from cogs.core.clock import now
from cogs.core.content import Attachment, Content
from cogs.core.request import Request
from renderers.flying.replay import replay_gif

_BYTES_CACHED = 24_000_000
_SECONDS_CACHED = 60 * 60


class Replays:
    def __init__(self) -> None:
        # By the whole record, so that a new name, or an erased one, is drawn afresh.
        self._animations = TTLCache[Record, bytes](_BYTES_CACHED, _SECONDS_CACHED, now, getsizeof=len)
        self._turns = Locks()

    async def send(self, request: Request, table_id: int) -> None:
        _, name = request.language, f"flying-chess-{table_id}"
        record = await snapshots.record_of(request.database, table_id, request.server)
        await request.think(private=True)
        # A game's players tend to ask at once.
        async with self._turns[table_id]:
            if (animation := self._animations.get(record)) is None:
                animation = await request.bot.worker.run(request.visitor, replay_gif, record)
            self._animations[record] = animation
        text = _(
            "The game at table {table}. The record has every die and move, and the secret that the dice"
            " came from. `wingbean replay {file}` checks it.",
            table=str(table_id),
            file=f"{name}.json",
        )
        files = (
            Attachment(f"{name}.gif", animation, _("The whole game, move by move.")),
            Attachment(f"{name}.json", record.as_json().encode()),
        )
        await request.tell(Content(text, files=files))
