"""A table's refusals, in words for the one who clicked."""

from collections.abc import Callable

from bot.games.flying import NotForSale
from bot.tables.model import Phase
from bot.tables.refusals import TableCause
from bot.tables.snapshots import Snapshot
from bot.text.languages import N_, Language
from cogs.core.refusals import Wordings
from cogs.flying.views.words import Names, beans


def _and_whose_turn(message: str) -> Callable[..., str]:
    def words(_: Language, snapshot: Snapshot | None = None) -> str:
        if snapshot is None or snapshot.table.phase is not Phase.PLAYING:
            return _(message)
        name = Names(_, snapshot).text(snapshot.table.seat_in_turn)
        return f"{_(message)} {_('The table is waiting for {name}.', name=name)}"

    return words


WORDINGS: Wordings = {
    TableCause.NO_SUCH_TABLE: N_("I have no such table in this server. `/flying new` opens one."),
    TableCause.ALREADY_STARTED: N_("This game has already started. `/flying new` opens another table."),
    TableCause.NOT_STARTED: N_("This game has not started yet."),
    TableCause.OVER: N_("This table is over. `/flying new` opens another."),
    TableCause.FULL: N_("Every seat is taken. `/flying new` opens another table."),
    TableCause.ALREADY_SEATED: N_("You already have that seat. Press Ready when you like the terms."),
    TableCause.NOT_SEATED: N_(
        "You have no seat at this table. Join a lobby, or open one with `/flying new`."
    ),
    TableCause.TERMS_CHANGED: N_(
        "The seats or multipliers have changed. Look at the lobby, then press Ready there."
    ),
    TableCause.ALREADY_READY: N_(
        "You are ready. The game starts when the seats allow and everyone is ready."
    ),
    TableCause.NOT_YOUR_TURN: _and_whose_turn(N_("It is not your turn.")),
    TableCause.STALE: _and_whose_turn(
        N_("That was already answered, or the game has moved on. This click changed and cost nothing.")
    ),
    TableCause.HAS_QUIT: N_("You quit this game, so autopilot flies your seat to the end."),
    TableCause.ALREADY_ON_AUTOPILOT: N_("Autopilot already has your seat. Press *I'm back* to take over."),
    TableCause.NOT_ON_AUTOPILOT: N_("You are not on autopilot."),
    TableCause.BACK_FROM_AUTOPILOT: _and_whose_turn(
        N_("Welcome back! Autopilot is off, and that click did nothing else.")
    ),
    TableCause.AUTO_ROLL_IS_OFF: N_(
        "Your auto-roll is off, so the game already waits for you before each roll."
    ),
    TableCause.NOT_ENOUGH_BEANS: lambda _, lacking, **_more: _(
        "You lack {beans} for that. Held beans cannot be spent. Nothing was bought.", beans=beans(_, lacking)
    ),
    TableCause.CANNOT_STAKE: N_(
        "Everyone is ready, but someone cannot put up the stake. The lobby says who."
    ),
    TableCause.STAKE_TOO_HIGH: N_("The highest stake in this server is {cap}."),
    TableCause.TOO_MANY_TABLES: N_(
        "You already sit at {most} open tables in this server, which is the limit. Finish one, or leave one"
        " with `/flying quit`."
    ),
    TableCause.BEING_ERASED: N_("Your data will be erased when your game ends, so you cannot start another."),
    TableCause.CHANNEL_FORBIDS: N_(
        "I cannot run a table here without {permissions}. Ask an admin to allow it in this channel."
    ),
    TableCause.TABLE_IS_ELSEWHERE: N_("Your table is in {channel}."),
    TableCause.NO_TABLE_HERE: N_("There is no open table in this channel. `/flying new` opens one."),
    TableCause.NOTHING_TO_QUIT: N_("You have no table to quit."),
    TableCause.NEVER_FINISHED: N_("You have not finished a game here yet. Try `/flying solo`."),
    TableCause.NOTHING_TO_REPLAY: N_("Table {table} has no finished game to replay."),
    NotForSale.ITEMS_OFF: N_("Items are off at this table."),
    NotForSale.TOO_LATE: N_("You can use one item a turn, before your first roll."),
    NotForSale.SOLD_OUT: N_("You have had that item twice in this game, which is the limit."),
    NotForSale.NO_TARGET: N_("That item has nobody to hit just now."),
    NotForSale.RADAR_ON: N_("Your radar is already on."),
}
