"""What the game's things and players are called."""

from bot.economy.ratings import GAMES_A_DAY
from bot.games.flying import Colour, Ending, Item, Mode, Pilot, Strike
from bot.members.accounts import Member
from bot.tables.model import Guest, Seat, Table, Unrated
from bot.tables.snapshots import Snapshot
from bot.text.languages import N_, Language
from bot.text.quoting import isolated, plain, shorten_to_width
from cogs.core.content import message_link
from renderers.flying import SHAPES

MODES = {
    Mode.CLASSIC: N_("Classic"),
    Mode.DUEL: N_("Duel"),
    Mode.PARTNERS: N_("Partners"),
    Mode.SHOULDER: N_("Shoulder to shoulder"),
}
ENDINGS = {Ending.ALL: N_("both partners must finish"), Ending.FIRST: N_("first one home wins")}
PILOTS = {Pilot.EASY: N_("Easy bot"), Pilot.NORMAL: N_("Normal bot"), Pilot.ACE: N_("Ace bot")}
ITEMS = {
    Item.SIX_DIE: N_("Six-die"),
    Item.POWER_UNIT: N_("Power unit"),
    Item.MISSILE: N_("Missile"),
    Item.FLARE: N_("Flare"),
    Item.RADAR: N_("Radar"),
}
ITEM_EFFECTS = {
    Item.SIX_DIE: N_("Your roll is a 6. It earns no extra roll."),
    Item.POWER_UNIT: N_("Your roll is the sum of two dice. It earns no extra roll."),
    Item.MISSILE: N_(
        "Sends home the nearest enemy up to six squares ahead of one of your planes. You then roll."
    ),
    Item.FLARE: N_("Opponents without radar cannot jump or fly on their next turn. You then roll."),
    Item.RADAR: N_("Missiles and flares ignore you until your third turn from now begins. You then roll."),
}
ITEM_EMOJI = dict(zip(ITEMS, ("6️⃣", "⚡", "🚀", "🎆", "📡"), strict=True))
SWATCHES = {Colour.RED: "🟥", Colour.YELLOW: "🟨", Colour.BLUE: "🟦", Colour.GREEN: "🟩"}

_NAME_COLUMNS = 20
_WHETHER_RATED = {
    None: N_("Rated: it counts for ratings and the wins board."),
    Unrated.ONE_PLANE: N_("Not rated: ratings and the wins board need two or more planes."),
    Unrated.COMPUTER: N_("Not rated: a computer is seated."),
    Unrated.DAILY_LIMIT: N_("Not rated: the limit is {most} rated games a day against the same opponent."),
}


def heading(_: Language, table: Table) -> str:
    mode = _(MODES[table.terms.mode])
    return _("**✈️ Flying Chess** · {mode} · table {table}", mode=mode, table=str(table.id))


def whether_rated(_: Language, unrated: Unrated | None) -> str:
    return _(_WHETHER_RATED[unrated], most=GAMES_A_DAY)


def link_to(table: Table, message: int | None) -> str:
    return message_link(table.server, table.channel, message)


def team_name(_: Language, team: int) -> str:
    return _("Team {letter}", letter="AB"[team])


def duration(_: Language, seconds: int) -> str:
    """In the largest unit that says it exactly."""
    units = [("day", 86400)] * (seconds > 86400) + [("hour", 3600), ("minute", 60), ("second", 1)]
    unit, length = next((unit, length) for unit, length in units if seconds % length == 0)
    return _.quantity(seconds // length, f"duration-{unit}")


def short_name(_: Language, person: Guest | Member | None) -> str:
    return shorten_to_width(person.name, _NAME_COLUMNS) if person else _("Former member")


class Names:
    """The players at one table."""

    def __init__(self, _: Language, snapshot: Snapshot) -> None:
        self._language = _
        self._snapshot = snapshot

    def bare(self, who: Seat | Colour) -> str:
        """For pictures."""
        _, seat = self._language, self._seat(who)
        if seat.pilot:
            return _(PILOTS[seat.pilot])
        return short_name(_, seat.kept_for or self._snapshot.members.get(seat.account or 0))

    @property
    def by_colour(self) -> dict[Colour, str]:
        return {seat.colour: self.bare(seat) for seat in self._snapshot.table.seats}

    def text(self, who: Seat | Colour) -> str:
        """For a message. Once colours are dealt, the shape comes first."""
        name = plain(self.bare(who))
        shape = SHAPES[self._seat(who).colour]
        return f"{shape}\N{NO-BREAK SPACE}{name}" if self._snapshot.table.game else name

    def label(self, who: Seat | Colour, columns: int = _NAME_COLUMNS) -> str:
        """For a button, which has no markup."""
        name = isolated(shorten_to_width(self.bare(who), columns))
        return f"{SHAPES[self._seat(who).colour]} {name}" if self._snapshot.table.game else name

    def of_strike(self, strike: Strike, *, as_label: bool = False) -> dict[str, object]:
        """The placeholders of a message about a missile."""
        name = (self.label if as_label else self.text)(strike.victim.colour)
        return {"plane": strike.plane + 1, "victim": strike.victim.plane + 1, "name": name}

    def _seat(self, who: Seat | Colour) -> Seat:
        return who if isinstance(who, Seat) else self._snapshot.table.seat_with(who)
