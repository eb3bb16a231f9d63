"""Days and weeks in UTC, counted from 1970."""

DAY = 24 * 60 * 60


def day_of(moment: float) -> int:
    return int(moment // DAY)


def next_midnight(moment: float) -> int:
    return (day_of(moment) + 1) * DAY


def week_of(moment: float) -> int:
    """Weeks begin on Monday, and 1970 began on a Thursday."""
    return (day_of(moment) + 3) // 7
