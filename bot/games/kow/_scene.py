"""What is on the table, and what stands on or in what."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import shapely

from bot.games.kow._pieces import Piece, Terrain, TerrainKind, Unit
from bot.games.kow._problems import Cause, Problem, SceneError
from bot.games.kow._spelling import fold, nearest
from bot.games.kow.editions import DEFAULT_RULES, RULE_SETS
from bot.games.kow.editions._edition import Spared
from bot.games.kow.geometry._arcs import Arcs
from bot.games.kow.geometry._points import ROUNDING, SOME_AREA, Point


@dataclass(frozen=True)
class Scene:
    units: tuple[Unit, ...] = ()
    terrain: tuple[Terrain, ...] = ()
    rules: str = DEFAULT_RULES
    arcs: Arcs = Arcs.FORTY_FIVE
    tolerance: float = 1
    table: Point = (72, 48)

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return (*self.units, *self.terrain)

    def unit(self, name: str) -> Unit:
        """The unit of this name, in any letter case. Raises `SceneError`."""
        if isinstance(found := self._by_name.get(fold(name)), Unit):
            return found
        raise SceneError(Problem(Cause.UNKNOWN_UNIT, name, nearest(name, (u.name for u in self.units))))

    def piece(self, name: str) -> Piece:
        if found := self._by_name.get(fold(name)):
            return found
        raise SceneError(Problem(Cause.UNKNOWN_PIECE, name, nearest(name, (p.name for p in self.pieces))))

    def with_only(self, pieces: Collection[Piece]) -> "Scene":
        """With these pieces in the place of its own."""
        return replace(
            self,
            units=tuple(piece for piece in pieces if isinstance(piece, Unit)),
            terrain=tuple(piece for piece in pieces if isinstance(piece, Terrain)),
        )

    def with_piece(self, new: Piece) -> "Scene":
        """With this piece added, or in the place of its namesake."""
        return self.with_only((self._by_name | {fold(new.name): new}).values())

    def without(self, old: Piece) -> "Scene":
        return self.with_only([piece for piece in self.pieces if piece != old])

    def hills_under(self, unit: Unit) -> list[Terrain]:
        """The hills that hold more than half of its base."""
        if unit.name not in self._hills_under:
            self._hills_under[unit.name] = [
                hill
                for hill in self.terrain
                if hill.kind is TerrainKind.HILL
                and hill.shape.intersects(unit.shape)
                and hill.shape.intersection(unit.shape).area > unit.shape.area / 2 + SOME_AREA
            ]
        return self._hills_under[unit.name]

    def height(self, piece: Piece, rules: str | None = None) -> float:
        """Its height for sight, with the hill that it stands on."""
        return RULE_SETS[rules or self.rules].height(self, piece)

    def who_is_in(self, piece: Terrain, viewer: Unit, target: Unit | None) -> Spared | None:
        if piece.kind is TerrainKind.BUILDING:
            return None
        if piece.shape.distance(viewer.eye) <= ROUNDING or piece in self.hills_under(viewer):
            return Spared.VIEWER_INSIDE
        if target and piece.shape.intersects(target.shape):
            return Spared.TARGET_INSIDE if piece.shape.intersection(target.shape).area > SOME_AREA else None
        return None

    def near(self, shape: shapely.Geometry, distance: float) -> list[Piece]:
        pieces = self.pieces
        return [pieces[i] for i in sorted(self._index.query(shape, "dwithin", distance).tolist())]

    @cached_property
    def _by_name(self) -> dict[str, Piece]:
        return {fold(piece.name): piece for piece in self.pieces}

    @cached_property
    def _hills_under(self) -> dict[str, list[Terrain]]:
        return {}

    @cached_property
    def _index(self) -> shapely.STRtree:
        return shapely.STRtree([piece.shape for piece in self.pieces])
