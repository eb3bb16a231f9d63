"""A record, drawn move by move. Free of discord.py, because a worker process and the command line run it."""

from bot.games.flying import Moved, Rolled, ThirdSix, Used
from bot.tables.records.record import Record
from bot.tables.records.replay import replay
from renderers.flying import BoardView, animate_game


def replay_gif(record: Record) -> bytes:
    names = record.labels
    views: list[BoardView] = []
    die = None
    for state, events in replay(record):
        die = next((event for event in events if isinstance(event, Rolled)), die)
        recent = tuple(event for event in events if isinstance(event, Moved | Used | ThirdSix))
        if recent or not views:
            views.append(BoardView(state, names, recent, die))
    return animate_game(views).data
