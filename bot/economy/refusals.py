"""Why the economy says no."""

from enum import Enum, auto


class BeansCause(Enum):
    BAD_AMOUNT = auto()
    FROZEN = auto()
    TOO_NEW = auto()
    DAILY_IS_OFF = auto()
    ALREADY_CLAIMED = auto()
    ALREADY_DONE = auto()
    TO_ONESELF = auto()
    TO_A_BOT = auto()
    CANNOT_RECEIVE = auto()
    NOT_GIVEABLE = auto()
    NOT_OWN_GIFT = auto()
    TOO_LATE_TO_CANCEL = auto()
    NO_ACCOUNT = auto()
    NOT_ENOUGH_FREE = auto()
    NO_REASON = auto()
    ALREADY_FROZEN = auto()
    NOT_FROZEN = auto()
    GIFT_OR_TABLE = auto()
    NO_SUCH_GIFT = auto()
    NO_SUCH_TABLE = auto()
    NO_RESULT = auto()
    TABLE_IS_OVER = auto()
    ALREADY_REVERSED = auto()
    NOTHING_TO_TAKE_BACK = auto()
    PREVIEW_EXPIRED = auto()
    NOT_OWN_PREVIEW = auto()
