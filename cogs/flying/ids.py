"""The ids of buttons and menus: `fly:TABLE:VERB[:ARGUMENT…]`. Posted ones must keep working."""

from enum import StrEnum

FLY = "fly"


class Verb(StrEnum):
    JOIN = "join"
    LEAVE = "leave"
    READY = "ready"
    START = "start"
    INVITE = "invite"
    REMOVE = "remove"
    TERMS = "terms"
    TEAM = "team"
    MULTIPLIER = "multiplier"
    COMPUTER = "computer"
    ROLL = "roll"
    MOVE = "move"
    ITEMS = "items"
    OFFER = "offer"
    AIM = "aim"
    BUY = "buy"
    DECLINE = "no"
    AUTOPILOT = "autopilot"
    BACK = "back"
    AUTO_ROLL = "auto-roll"
    PAUSE = "pause"
    MORE = "more"
    HISTORY = "history"
    REMATCH = "rematch"
    REPLAY = "replay"
    RULES = "rules"
