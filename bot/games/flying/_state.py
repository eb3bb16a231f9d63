"""Everything that the rules need to know about a game, as one immutable value."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from bot.games.flying._board import COLOURS, GOAL, HANGAR, MAX_PLANES, Colour, Planes
from bot.games.flying._house_rules import PUBLISHED, HouseRules
from bot.games.flying._modes import Ending, Mode


class Item(StrEnum):
    SIX_DIE = "six"
    POWER_UNIT = "power"
    MISSILE = "missile"
    FLARE = "flare"
    RADAR = "radar"


class Rules(NamedTuple):
    mode: Mode = Mode.CLASSIC
    ending: Ending = Ending.ALL
    items: bool = True

    @property
    def house(self) -> HouseRules:
        return PUBLISHED

    def with_house(self, house: HouseRules) -> "Rules | CustomRules":
        return self if house == PUBLISHED else CustomRules(*self, house)


@dataclass(frozen=True, slots=True)
class CustomRules:
    """`Rules` together with house rules. It is a type of its own, as programs unpack `Rules`."""

    mode: Mode
    ending: Ending
    items: bool
    house: HouseRules


AnyRules: TypeAlias = Rules | CustomRules


class Status(NamedTuple):
    """What lasts from turn to turn for one colour, apart from where its planes are."""

    perched: int | None = None
    """The plane that the next roll must move."""
    dazzled: bool = False
    radar: int = 0
    """How many of this colour's turns must begin before its radar goes off."""
    bought: tuple[Item, ...] = ()

    @property
    def sixes(self) -> tuple[int, ...]:
        return ()


class StatusOnSixes(NamedTuple):
    """Stands in for a `Status` under the three-sixes rule, from a natural 6 until the turn ends."""

    perched: int | None
    dazzled: bool
    radar: int
    bought: tuple[Item, ...]
    sixes: tuple[int, ...]
    """The plane that each of this turn's sixes has moved."""


AnyStatus: TypeAlias = Status | StatusOnSixes
Statuses: TypeAlias = tuple[AnyStatus, ...]


def with_sixes(status: AnyStatus, sixes: tuple[int, ...]) -> AnyStatus:
    lasting = status.perched, status.dazzled, status.radar, status.bought
    return StatusOnSixes(*lasting, sixes) if sixes else Status(*lasting)


class State(NamedTuple):
    rules: AnyRules
    planes: Planes
    turn: Colour
    statuses: Statuses = (Status(),) * 4
    roll: int | None = None
    """The roll that waits for a choice of plane. None when the player is about to roll."""
    rolls_again: bool = False
    """Whether the waiting roll is a natural 6."""
    turn_is_fresh: bool = True
    """Whether the player has yet to roll or use an item in this turn."""
    dice_drawn: int = 0
    winners: tuple[Colour, ...] = ()

    @property
    def colours(self) -> tuple[Colour, ...]:
        return tuple(colour for colour in COLOURS if self.planes[colour])

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    def planes_left(self, colour: Colour) -> int:
        """How many of this colour's planes are not at the goal."""
        row = self.planes[colour]
        return len(row) - row.count(GOAL)


def new_game(rules: AnyRules, colours: Collection[Colour], first: Colour, planes: int = MAX_PLANES) -> State:
    if not rules.mode.fits(colours):
        raise ValueError(f"these colours cannot play {rules.mode}")
    if first not in colours:
        raise ValueError(f"{first.key} is not playing")
    if not 1 <= planes <= MAX_PLANES:
        raise ValueError(f"each player has 1 to {MAX_PLANES} planes")
    return State(rules, tuple((HANGAR,) * planes if colour in colours else () for colour in COLOURS), first)


def with_status(statuses: Statuses, colour: Colour, status: AnyStatus) -> Statuses:
    return (*statuses[:colour], status, *statuses[colour + 1 :])
