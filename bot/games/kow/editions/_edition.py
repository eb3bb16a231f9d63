"""What an edition rules: how tall each piece is, and which can block before any line is drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol

from bot.games.kow._pieces import Piece, Size, Terrain, TerrainKind, Unit, UnitType


class Spared(Enum):
    """Why a piece does not block."""

    INDIVIDUAL = auto()
    FLAT = auto()
    BELOW_VIEWER = auto()
    BELOW_TARGET = auto()
    VIEWER_INSIDE = auto()
    TARGET_INSIDE = auto()


class Positions(Protocol):
    """Where the pieces stand. A scene measures it, and a dispute asks the players."""

    def hills_under(self, unit: Unit) -> Sequence[Terrain]: ...

    def who_is_in(self, piece: Terrain, viewer: Unit, target: Unit | None) -> Spared | None: ...


@dataclass(frozen=True)
class Edition:
    spellings: str
    """What a scene may call it, with commas between."""
    units: Mapping[UnitType, int]
    terrain: Mapping[TerrainKind, int]
    heroes: Mapping[UnitType, int] = field(default_factory=dict)
    """Where a hero differs from its type."""
    compare_with: str | None = None
    """An edition that players take for this one, so that an answer says where the two differ."""

    def own_height(self, piece: Piece) -> float:
        if piece.height is not None:
            return piece.height
        if isinstance(piece, Terrain):
            return self.terrain[piece.kind]
        usual = self.units[piece.type]
        return self.heroes.get(piece.type, usual) if piece.size is Size.HERO else usual

    def height(self, positions: Positions, piece: Piece) -> float:
        hills = positions.hills_under(piece) if isinstance(piece, Unit) else ()
        return self.own_height(piece) + max(map(self.own_height, hills), default=0)

    def is_flat(self, piece: Terrain) -> bool:
        """Whether it can never block."""
        return piece.kind is TerrainKind.FENCE or self.own_height(piece) == 0

    def why_spared(
        self, positions: Positions, piece: Piece, viewer: Unit, target: Unit | None
    ) -> Spared | None:
        """None if it can block. With no target, for any target that is no taller than the viewer."""
        if isinstance(piece, Unit) and piece.individual:
            return Spared.INDIVIDUAL
        if isinstance(piece, Terrain) and self.is_flat(piece):
            return Spared.FLAT
        height = self.height(positions, piece)
        if height < self.height(positions, viewer):
            return Spared.BELOW_VIEWER
        if target and height < self.height(positions, target):
            return Spared.BELOW_TARGET
        return positions.who_is_in(piece, viewer, target) if isinstance(piece, Terrain) else None
