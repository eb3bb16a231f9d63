"""Where each open table's message stands in its channel, and when it should move to the bottom."""

from collections import defaultdict
from dataclasses import dataclass

import discord

_MESSAGES_THAT_BURY = 8
# Discord limits edits to messages that are over an hour old.
_OLD_AT_SECONDS = 55 * 60


@dataclass
class _Board:
    table_id: int
    buried_by: int = 0
    version: int = 0
    """The one that Discord last said it shows."""


class Placements:
    def __init__(self) -> None:
        self._channels: defaultdict[int, dict[int, _Board]] = defaultdict(dict)

    def place(self, channel: int, message: int, table_id: int) -> None:
        self._channels[channel].setdefault(message, _Board(table_id))

    def forget(self, channel: int, message: int | None) -> int | None:
        """Stop watching a message, and give its table if it was a board."""
        boards = self._channels[channel]
        board = boards.pop(message or 0, None)
        if not boards:
            del self._channels[channel]
        return board.table_id if board else None

    def count(self, channel: int, message: int) -> list[int]:
        """Note a new message, and give the tables whose boards it buries."""
        buried = []
        for position, board in self._channels.get(channel, {}).items():
            if message > position:
                board.buried_by += 1
                if board.buried_by == _MESSAGES_THAT_BURY:
                    buried.append(board.table_id)
        return buried

    def note_edit(self, channel: int, message: int, version: int) -> int | None:
        """Give the board's table if this edit has landed on top of a newer one."""
        board = self._channels.get(channel, {}).get(message)
        if board is None:
            return None
        before, board.version = board.version, version
        return board.table_id if version < before else None

    def is_buried(self, channel: int, message: int | None) -> bool:
        board = self._channels.get(channel, {}).get(message or 0)
        return board is not None and board.buried_by >= _MESSAGES_THAT_BURY


def is_old(message: int, now: float) -> bool:
    return now - discord.utils.snowflake_time(message).timestamp() > _OLD_AT_SECONDS
