"""Why a sight check or a change to a battlefield is refused."""

from enum import Enum, auto


class BattlefieldCause(Enum):
    BAD_SCENE = auto()
    NO_BATTLEFIELD = auto()
    MAY_NOT_CHANGE = auto()
    MAY_NOT_SHARE = auto()
    SHARED_WITH_A_BOT = auto()
    CANNOT_BE_NAMED = auto()
    TOO_MANY_EDITORS = auto()
    CHANGED_WHILE_TYPING = auto()
    ALREADY_UNDONE = auto()
    CHANGED_SINCE = auto()
    TOO_OLD_TO_UNDO = auto()
    CHECK_IS_GONE = auto()
    ALREADY_ROLLED = auto()
