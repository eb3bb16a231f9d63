"""What a unit can be told to do. A target is another unit's name."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.games.kow.geometry._points import Point


@dataclass(frozen=True)
class Move:
    """In a straight line, in inches."""

    forward: float = 0
    right: float = 0


@dataclass(frozen=True)
class Pivot:
    clockwise: float


@dataclass(frozen=True)
class Turn:
    towards: float | str
    """A bearing, or a target."""


@dataclass(frozen=True)
class GoTo:
    at: Point
    """For its leader point."""
    facing: float | None = None


@dataclass(frozen=True)
class ChargeAt:
    target: str


@dataclass(frozen=True)
class ShootAt:
    target: str


@dataclass(frozen=True)
class Rout:
    pass


Action: TypeAlias = Move | Pivot | Turn | GoTo | ChargeAt | ShootAt | Rout


@dataclass(frozen=True)
class Order:
    unit: str
    actions: tuple[Action, ...]
    """With none, it halts."""
    line: int | None = None
