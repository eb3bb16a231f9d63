"""Reading a start time. Discord tells a bot nobody's time zone, so a time of day must name its own."""

import re
import unicodedata

from bot.members.calendar import DAY
from bot.nights.refusals import NightCause
from bot.refusal import RefusalError
from bot.text.quoting import plain

MOST_DAYS_AHEAD = 14

_HOUR = 3600
_TIMESTAMP = re.compile(r"<t:(\d+)(?::\w)?>")
_WAIT = re.compile(
    r"(?:in|σε)?\+?"
    r"(?:(?P<days>\d+(?:\.\d+)?)(?:d|days?|天|η?μέρ\w+?))?"
    r"(?:(?P<hours>\d+(?:\.\d+)?)(?:h|hrs?|hours?|[个個]?小[时時]|ώρ[αε]σ?))?"
    r"(?:(?P<minutes>\d+)(?:m|mins?|minutes?|分[钟鐘]?|λεπτ[άό])?)?[后後]?"
)
_TIME_OF_DAY = re.compile(
    r"(?P<hour>[01]?\d|2[0-3])(?:[:.](?P<minute>[0-5]\d))?(?P<half>am|pm)?"
    r"(?=.)(?:utc|gmt|z)?(?:(?P<sign>[-+−])(?P<zone_hours>1[0-4]|0?\d)(?::?(?P<zone_minutes>[0-5]\d))?)?"
)


def read_start(typed: str, now: float) -> float:
    """From a wait, a time of day with its offset from UTC, or one of Discord's timestamps."""
    text = "".join(unicodedata.normalize("NFKC", typed).casefold().split())
    if stamp := _TIMESTAMP.fullmatch(text):
        start = float(stamp[1])
    elif text in ("now", "τώρα", "现在", "現在"):
        start = now
    elif (wait := _WAIT.fullmatch(text)) and any(wait.groups()):
        days, hours, minutes = map(float, wait.groups("0"))
        start = now + days * DAY + hours * _HOUR + minutes * 60
    elif clock := _TIME_OF_DAY.fullmatch(text):
        start = now + (_seconds_after_midnight_utc(clock) - now) % DAY
    else:
        raise RefusalError(NightCause.BAD_START, typed=plain(typed))
    if not now <= start <= now + MOST_DAYS_AHEAD * DAY:
        raise RefusalError(NightCause.START_OUT_OF_RANGE, days=MOST_DAYS_AHEAD)
    return start


def _seconds_after_midnight_utc(clock: re.Match[str]) -> int:
    parts = clock.groupdict("0")
    hour = int(parts["hour"]) % 12 + 12 * (clock["half"] == "pm") if clock["half"] else int(parts["hour"])
    offset = int(parts["zone_hours"]) * _HOUR + int(parts["zone_minutes"]) * 60
    return hour * _HOUR + int(parts["minute"]) * 60 - (offset if clock["sign"] == "+" else -offset)
