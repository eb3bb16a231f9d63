"""When the clock must next look at a table: to ping, to time out, or to try showing it again."""

from bot.tables.deadlines.pings import pings_of
from bot.tables.model import Table
from bot.tables.storage import rows
from bot.tables.storage.rows import Posting

SECONDS_UNSHOWN = 6 * 60 * 60
"""A table that cannot be shown is given up after this long with no click."""
_LONGEST_RETRY = 60 * 60


def is_given_up(posting: Posting, now: float) -> bool:
    return posting.failing_since is not None and now >= posting.failing_since + SECONDS_UNSHOWN


def retry_time(failures: int, now: float) -> float:
    return now + min(2.5 * (1 << failures), _LONGEST_RETRY)


def next_wake(table: Table, posting: Posting, now: float) -> float | None:
    if is_given_up(posting, now):
        return now if table.is_open else None
    if posting.failing_since is not None:
        return min(retry_time(posting.failures, now), posting.failing_since + SECONDS_UNSHOWN)
    if posting.thread_due and table.awaits_a_thread:
        return posting.thread_due
    if posting.shown < table.version:
        return now + rows.SECONDS_TO_SHOW
    noted = {note.subject for note in posting.pings}
    unsent = [ping for subject, ping in pings_of(table).items() if ping.is_true and subject not in noted]
    times = [max(ping.due, now) for ping in unsent if ping.due is not None]
    times += [retry_time(note.failures, now) for note in posting.pings if note.failures]
    return min([*times, table.clock.deadline] if table.clock else times, default=None)
