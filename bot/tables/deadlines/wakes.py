"""When the clock must next look at a table: to remind, to time out, or to try showing it again."""

from bot.tables.deadlines import clock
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


def reminder_is_due(table: Table, posting: Posting, now: float) -> bool:
    at = _next_reminder(table, posting)
    return at is not None and at <= now


def next_wake(table: Table, posting: Posting, now: float) -> float | None:
    if is_given_up(posting, now):
        return now if table.is_open else None
    if posting.failing_since is not None:
        return min(retry_time(posting.failures, now), posting.failing_since + SECONDS_UNSHOWN)
    if posting.shown < table.version:
        return now + rows.SECONDS_TO_SHOW
    return (_next_reminder(table, posting) or table.clock.deadline) if table.clock else None


def _next_reminder(table: Table, posting: Posting) -> float | None:
    return None if posting.pinged == clock.reminder_subject(table) else clock.reminder_time(table)
