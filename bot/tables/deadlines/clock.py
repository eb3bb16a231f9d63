"""Deadlines: how long a table waits, when it reminds, and what is left of its time limit."""

from dataclasses import replace

from bot.games.flying import Colour
from bot.tables.model import Clock, Phase, Table
from bot.tables.terms import MAX_PACE

LOBBY_SECONDS = 15 * 60
WARNING_SECONDS = 30
DESERTED_SECONDS = 5 * 60
SLOW_PACE = 10 * 60
"""From this pace up nobody watches the board, so a player is pinged as soon as it waits for them."""

_LEAST_EXTENSION = 60


def allowance(table: Table) -> int:
    if table.phase is Phase.LOBBY:
        return WARNING_SECONDS if table.is_starting else LOBBY_SECONDS
    if not table.still_playing:
        # A game night's other tables are waiting.
        return table.terms.pace if table.round else DESERTED_SECONDS
    return MAX_PACE if len(table.accounts) == 1 else table.terms.pace


def with_new_deadline(before: Table, after: Table, now: float, lost: float) -> Table:
    """`after` with its clock, which restarts only when it waits for something new.

    `lost` is how long, since the old clock started, nobody could play.
    """
    if not after.is_open:
        return replace(after, clock=None)
    if _awaited(before) == _awaited(after) is not None:
        return after
    is_handed_on = after.terms.pace >= SLOW_PACE and _called_on(before) != _called_on(after)
    return _with_clock(after, now, allowance(after), lost, pings_at_once=is_handed_on or after.is_starting)


def restarted(table: Table, now: float, lost: float = MAX_PACE) -> Table:
    """Start the clock again, to make up for `lost` seconds in which nobody could play."""
    seconds = min(allowance(table), max(lost, _LEAST_EXTENSION))
    return _with_clock(table, now, seconds, lost, bool(table.clock and table.clock.pings_at_once))


def reminder_time(table: Table) -> float | None:
    """When those who are waited for are pinged."""
    if reminder_subject(table) is None:
        return None
    assert table.clock is not None
    started, deadline = table.clock.started, table.clock.deadline
    return started if table.clock.pings_at_once else started + (deadline - started) / 3


def reminder_subject(table: Table) -> int | None:
    """A number for what a ping would be about: a decision, or below 0 a start. One person is never pinged."""
    if table.phase is Phase.PLAYING and len(table.accounts) > 1 and table.still_playing:
        return table.started_game.decision
    return -1 - table.terms_version if table.is_starting else None


def _with_clock(table: Table, now: float, seconds: float, lost: float, pings_at_once: bool) -> Table:
    old, left = table.clock, None
    if old and old.time_left is not None:
        left = max(0.0, old.time_left - max(0.0, now - old.started - lost))
    elif table.game and table.terms.time_limit:
        left = float(table.terms.time_limit)
    deadline = now + (seconds if left is None else min(seconds, left))
    return replace(table, clock=Clock(now, deadline, table.version + 1, left, pings_at_once))


def _awaited(table: Table) -> object:
    """None for a lobby's own expiry, which any change puts off."""
    if table.game:
        return table.game.decision, bool(table.still_playing)
    return "start" if table.is_starting else None


def _called_on(table: Table) -> Colour | None:
    return table.game.state.turn if table.game and table.still_playing else None
