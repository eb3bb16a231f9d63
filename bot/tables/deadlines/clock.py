"""Deadlines: how long a table waits, and when it reminds."""

from dataclasses import replace

from bot.tables.model import MAX_PACE, Clock, Phase, Table

LOBBY_SECONDS = 15 * 60
DESERTED_SECONDS = 5 * 60

_LEAST_EXTENSION = 60


def allowance(table: Table) -> int:
    if table.phase is Phase.LOBBY:
        return LOBBY_SECONDS
    if not table.still_playing:
        return DESERTED_SECONDS
    return MAX_PACE if len(table.accounts) == 1 else table.terms.pace


def with_new_deadline(before: Table, after: Table, now: float) -> Table:
    """`after` with its clock, which in a game restarts only when it waits for something new."""
    if not after.is_open:
        return replace(after, clock=None)
    if before.phase is Phase.PLAYING and _awaited(before) == _awaited(after):
        return after
    return restarted(after, now)


def restarted(table: Table, now: float, lost: float = MAX_PACE) -> Table:
    """Start the clock again, to make up for `lost` seconds in which nobody could play."""
    seconds = min(allowance(table), max(lost, _LEAST_EXTENSION))
    return replace(table, clock=Clock(now, now + seconds, table.version + 1))


def reminder_time(table: Table) -> float | None:
    """When the player in turn is pinged. A table with one person never pings."""
    if table.phase is not Phase.PLAYING or len(table.accounts) < 2 or not table.still_playing:
        return None
    assert table.clock is not None
    return table.clock.started + (table.clock.deadline - table.clock.started) / 3


def _awaited(table: Table) -> tuple[int, bool]:
    return table.started_game.decision, bool(table.still_playing)
