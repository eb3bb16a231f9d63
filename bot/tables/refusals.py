"""Why a table says no."""

from bot.refusal import Cause
from bot.text.languages import N_


class TableCause(Cause):
    NO_SUCH_TABLE = N_("I have no such table in this server. `/flying new` opens one.")
    ALREADY_STARTED = N_("This game has already started. `/flying new` opens another table.")
    NOT_STARTED = N_("This game has not started yet.")
    OVER = N_("This table is over. `/flying new` opens another.")
    FULL = N_("Every seat is taken. `/flying new` opens another table.")
    ALREADY_SEATED = N_("You already have that seat. Press Ready when you like the terms.")
    NOT_SEATED = N_("You have no seat at this table. Join a lobby, or open one with `/flying new`.")
    TERMS_CHANGED = N_("The seats or multipliers have changed. Look at the lobby, then press Ready there.")
    ALREADY_READY = N_("You are ready. The game starts when the seats allow and everyone is ready.")
    NOT_YOUR_TURN = N_("It is not your turn.")
    STALE = N_("That was already answered, or the game has moved on. This click changed and cost nothing.")
    HAS_QUIT = N_("You quit this game, so autopilot flies your seat to the end.")
    ALREADY_ON_AUTOPILOT = N_("Autopilot already has your seat. Press *I'm back* to take over.")
    NOT_ON_AUTOPILOT = N_("You are not on autopilot.")
    BACK_FROM_AUTOPILOT = N_("Welcome back! Autopilot is off, and that click did nothing else.")
    AUTO_ROLL_IS_OFF = N_("Your auto-roll is off, so the game already waits for you before each roll.")
    NOT_ENOUGH_BEANS = N_("You lack {beans} for that. Held beans cannot be spent. Nothing was bought.")
    CANNOT_STAKE = N_("Everyone is ready, but someone cannot put up the stake. The lobby says who.")
    STAKE_TOO_HIGH = N_("The highest stake in this server is {cap}.")
    TOO_MANY_TABLES = N_(
        "You already sit at {most} open tables in this server, which is the limit. Finish one, or leave one"
        " with `/flying quit`."
    )
    BEING_ERASED = N_("Your data will be erased when your game ends, so you cannot start another.")
    CHANNEL_FORBIDS = N_(
        "I cannot run a table here without {permissions}. Ask an admin to allow it in this channel."
    )
    TABLE_IS_ELSEWHERE = N_("Your table is in {channel}.")
    NO_TABLE_HERE = N_("There is no open table in this channel. `/flying new` opens one.")
    NOTHING_TO_QUIT = N_("You have no table to quit.")
    NEVER_FINISHED = N_("You have not finished a game here yet. Try `/flying solo`.")
    NOTHING_TO_REPLAY = N_("Table {table} has no finished game to replay.")
    # Named as in `NotForSale`.
    ITEMS_OFF = N_("Items are off at this table.")
    TOO_LATE = N_("You can use one item a turn, before your first roll.")
    SOLD_OUT = N_("You have had that item twice in this game, which is the limit.")
    NO_TARGET = N_("That item has nobody to hit just now.")
    RADAR_ON = N_("Your radar is already on.")
    # Asked with Yes and No.
    LAST_TO_LEAVE = N_(
        "You are the last one playing. If you go, the computer finishes this game for everyone, and its "
        "beans are still won and lost. Go?"
    )
