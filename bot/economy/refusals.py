"""Why the economy says no. The cogs put these into words."""

from enum import Enum, auto


class No(Enum):
    FROZEN = auto()
    TOO_NEW = auto()
    DAILY_IS_OFF = auto()
    ALREADY_CLAIMED = auto()
    ALREADY_DONE = auto()
    TO_ONESELF = auto()
    CANNOT_RECEIVE = auto()
    NOT_GIVEABLE = auto()
    """`beans` is what could be given."""
    NO_ACCOUNT = auto()
    NOT_ENOUGH_FREE = auto()
    """`beans` is what is free."""
    ALREADY_FROZEN = auto()
    NOT_FROZEN = auto()
    NO_SUCH_GIFT = auto()
    NO_SUCH_TABLE = auto()
    NO_RESULT = auto()
    TABLE_IS_OVER = auto()
    ALREADY_REVERSED = auto()
    NOTHING_TO_TAKE_BACK = auto()
    PREVIEW_EXPIRED = auto()
    PREVIEW_OUTDATED = auto()


class DeclinedError(Exception):
    def __init__(self, why: No, beans: int = 0) -> None:
        super().__init__(why)
        self.why = why
        self.beans = beans
