"""Why a table says no."""

from enum import Enum, auto


class TableCause(Enum):
    NO_SUCH_TABLE = auto()
    ALREADY_STARTED = auto()
    NOT_STARTED = auto()
    OVER = auto()
    FULL = auto()
    ALREADY_SEATED = auto()
    NOT_SEATED = auto()
    TERMS_CHANGED = auto()
    ALREADY_READY = auto()
    NOT_YOUR_TURN = auto()
    STALE = auto()
    HAS_QUIT = auto()
    ALREADY_ON_AUTOPILOT = auto()
    NOT_ON_AUTOPILOT = auto()
    BACK_FROM_AUTOPILOT = auto()
    """The click did nothing else, but it did bring the player back."""
    AUTO_ROLL_IS_OFF = auto()
    LAST_TO_LEAVE = auto()
    NOT_ENOUGH_BEANS = auto()
    CANNOT_STAKE = auto()
    STAKE_TOO_HIGH = auto()
    TOO_MANY_TABLES = auto()
    BEING_ERASED = auto()
    CHANNEL_FORBIDS = auto()
    TABLE_IS_ELSEWHERE = auto()
    NO_TABLE_HERE = auto()
    NOTHING_TO_QUIT = auto()
    NEVER_FINISHED = auto()
    NOTHING_TO_REPLAY = auto()
