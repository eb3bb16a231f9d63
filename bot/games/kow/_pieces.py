"""Units and terrain. Places are in inches, bases in millimetres, and shapes in millimetres."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

import shapely
from shapely import Polygon

from bot.games.kow.geometry._points import MM_PER_INCH, Point, rounded, step

if TYPE_CHECKING:
    from bot.games.kow.editions._edition import Edition


class UnitType(StrEnum):
    INFANTRY = "infantry"
    HEAVY_INFANTRY = "heavy infantry"
    LARGE_INFANTRY = "large infantry"
    MONSTROUS_INFANTRY = "monstrous infantry"
    CAVALRY = "cavalry"
    LARGE_CAVALRY = "large cavalry"
    CHARIOT = "chariot"
    MONSTER = "monster"
    TITAN = "titan"
    WAR_ENGINE = "war engine"
    SWARM = "swarm"


class Size(StrEnum):
    TROOP = "troop"
    REGIMENT = "regiment"
    HORDE = "horde"
    LEGION = "legion"
    HERO = "hero"


class TerrainKind(StrEnum):
    BUILDING = "building"
    WOOD = "wood"
    POND = "pond"
    HILL = "hill"
    FENCE = "fence"


# Width and depth in millimetres, in the order of `Size`.
_LARGE = (None, (120, 40), (120, 80), (240, 80), (40, 40))
_MONSTROUS = (None, (150, 50), (150, 100), (300, 100), (50, 50))
_BASES: Mapping[UnitType, tuple[tuple[int, int] | None, ...]] = {
    UnitType.INFANTRY: ((100, 40), (100, 80), (200, 80), (200, 120), (20, 20)),
    UnitType.HEAVY_INFANTRY: ((125, 50), (125, 100), (250, 100), (250, 150), (25, 25)),
    UnitType.CAVALRY: ((125, 50), (125, 100), (250, 100), None, (25, 50)),
    UnitType.LARGE_INFANTRY: _LARGE,
    UnitType.SWARM: _LARGE,
    UnitType.LARGE_CAVALRY: _MONSTROUS,
    UnitType.MONSTROUS_INFANTRY: _MONSTROUS,
    UnitType.CHARIOT: ((100, 100), (150, 100), (200, 100), None, (50, 100)),
    UnitType.MONSTER: ((50, 50),) * len(Size),
    UnitType.WAR_ENGINE: ((50, 50),) * len(Size),
    UnitType.TITAN: ((75, 75),) * len(Size),
}
STANDARD_BASES: Mapping[UnitType, Mapping[Size, tuple[int, int]]] = {
    kind: {size: base for size, base in zip(Size, bases, strict=True) if base}
    for kind, bases in _BASES.items()
}


@dataclass(frozen=True)
class Unit:
    name: str
    type: UnitType
    at: Point
    """The leader point."""
    facing: float = 0
    size: Size = Size.REGIMENT
    height: float | None = None
    base: Point | None = None
    individual: bool = False
    side: str | None = None

    @property
    def footprint(self) -> Point:
        """The base's width and depth, stated or standard."""
        return self.base or STANDARD_BASES[self.type][self.size]

    @property
    def leader_point(self) -> Point:
        return self.at[0] * MM_PER_INCH, self.at[1] * MM_PER_INCH

    @cached_property
    def eye(self) -> shapely.Point:
        """The leader point as a shape."""
        return shapely.Point(self.leader_point)

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        """Clockwise from the front left."""
        width, depth = self.footprint
        local = ((-width / 2, 0), (width / 2, 0), (width / 2, -depth), (-width / 2, -depth))
        leader_point = self.leader_point
        return tuple(step(leader_point, self.facing, *corner) for corner in local)

    @cached_property
    def shape(self) -> Polygon:
        return Polygon(self.corners)

    def own_height(self, rules: str) -> float:
        return _edition(rules).own_height(self)

    def moved(self, forward: float = 0, sideways: float = 0, pivot: float = 0) -> "Unit":
        """Step ahead and to the right, in inches, then pivot clockwise about the base's centre."""
        half_depth = self.footprint[1] / 2 / MM_PER_INCH
        centre = step(self.at, self.facing, sideways, forward - half_depth)
        facing = round(self.facing + pivot, 6) % 360
        return replace(self, at=rounded(step(centre, facing, 0, half_depth), 6), facing=facing)


@dataclass(frozen=True)
class Terrain:
    name: str
    kind: TerrainKind
    outline: tuple[Point, ...]
    height: float | None = None

    @cached_property
    def shape(self) -> Polygon:
        return Polygon([(x * MM_PER_INCH, y * MM_PER_INCH) for x, y in self.outline])

    def own_height(self, rules: str) -> float:
        return _edition(rules).own_height(self)

    def is_flat(self, rules: str) -> bool:
        return _edition(rules).is_flat(self)


Piece: TypeAlias = Unit | Terrain


def _edition(rules: str) -> "Edition":
    from bot.games.kow.editions import RULE_SETS  # Not at the top, as the editions import this module.

    return RULE_SETS[rules]
