"""A table's refusals, in words for the one who clicked."""

from bot.games.flying import NotForSale
from bot.tables.model import Phase
from bot.tables.postings import Snapshot
from bot.tables.refusals import RefusedError, Why
from bot.text.languages import N_, Language
from cogs.flying.views.words import Names, beans

_REASONS: dict[Why | NotForSale, str] = {
    Why.NO_SUCH_TABLE: N_("I have no such table in this server. `/flying new` opens one."),
    Why.ALREADY_STARTED: N_("This game has already started. `/flying new` opens another table."),
    Why.NOT_STARTED: N_("This game has not started yet."),
    Why.OVER: N_("This table is over. `/flying new` opens another."),
    Why.FULL: N_("Every seat is taken. `/flying new` opens another table."),
    Why.ALREADY_SEATED: N_("You already have that seat. Press Ready when you like the terms."),
    Why.NOT_SEATED: N_("You have no seat at this table. Join a lobby, or open one with `/flying new`."),
    Why.TERMS_CHANGED: N_(
        "The seats or multipliers have changed. Look at the lobby, then press Ready there."
    ),
    Why.ALREADY_READY: N_("You are ready. The game starts when the seats allow and everyone is ready."),
    Why.NOT_YOUR_TURN: N_("It is not your turn."),
    Why.STALE: N_(
        "That was already answered, or the game has moved on. This click changed and cost nothing."
    ),
    Why.HAS_QUIT: N_("You quit this game, so autopilot flies your seat to the end."),
    Why.ALREADY_ON_AUTOPILOT: N_("Autopilot already has your seat. Press *I'm back* to take over."),
    Why.NOT_ON_AUTOPILOT: N_("You are not on autopilot."),
    Why.BACK_FROM_AUTOPILOT: N_("Welcome back! Autopilot is off, and that click did nothing else."),
    Why.AUTO_ROLL_IS_OFF: N_("Your auto-roll is off, so the game already waits for you before each roll."),
    Why.NOT_ENOUGH_BEANS: N_("You lack {beans} for that. Held beans cannot be spent. Nothing was bought."),
    NotForSale.ITEMS_OFF: N_("Items are off at this table."),
    NotForSale.TOO_LATE: N_("You can use one item a turn, before your first roll."),
    NotForSale.SOLD_OUT: N_("You have had that item twice in this game, which is the limit."),
    NotForSale.NO_TARGET: N_("That item has nobody to hit just now."),
    NotForSale.RADAR_ON: N_("Your radar is already on."),
}


def explain(_: Language, refusal: RefusedError, snapshot: Snapshot | None = None) -> str:
    text = _(_REASONS[refusal.why], beans=beans(_, refusal.beans))
    about_the_turn = refusal.why in (Why.NOT_YOUR_TURN, Why.STALE, Why.BACK_FROM_AUTOPILOT)
    if about_the_turn and snapshot and snapshot.table.phase is Phase.PLAYING:
        name = Names(_, snapshot).text(snapshot.table.seat_in_turn)
        return f"{text} {_('The table is waiting for {name}.', name=name)}"
    return text
