"""The check: can this unit see that one?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from bot.games.kow._pieces import Piece, Unit
from bot.games.kow._problems import Cause, Problem, SceneError
from bot.games.kow._scene import Scene
from bot.games.kow.editions import RULE_SETS
from bot.games.kow.editions._edition import Spared
from bot.games.kow.geometry._arcs import Face, faces, front_arc, part_in_front_arc
from bot.games.kow.geometry._points import MM_PER_INCH, ROUNDING, SOME_AREA, Point
from bot.games.kow.geometry._shadows import SEAM, cone_to, in_view, merged

TAPE_SLIP = 6
"""Millimetres: about a quarter of an inch."""
SEES_ON = 4
"""The least roll of the die with which a marginal viewer sees."""


class Verdict(StrEnum):
    VISIBLE = "visible"
    MARGINAL = "marginal"
    BLOCKED = "blocked"
    OUT_OF_ARC = "out-of-arc"


@dataclass(frozen=True)
class Sight:
    """The answer for one viewer and one target. Each part is worked out when it is first asked for."""

    scene: Scene
    viewer: Unit
    target: Unit
    rules: str
    twin: Scene | None = None
    """The scene for `elsewhere`, if this one states heights that were worked out under its own rules."""

    @cached_property
    def verdict(self) -> Verdict:
        if self._in_arc(self.scene.tolerance).area <= SOME_AREA:
            return Verdict.OUT_OF_ARC
        if not self._surely_seen.is_empty:
            return Verdict.VISIBLE
        return Verdict.BLOCKED if self._is_well_hidden or self._possibly_seen.is_empty else Verdict.MARGINAL

    @cached_property
    def slip_matters(self) -> bool:
        """Whether the verdict would be marginal at the accuracy of a tape measure."""
        if self.verdict is Verdict.VISIBLE:
            return self._seen(-TAPE_SLIP).is_empty
        if self.verdict is Verdict.BLOCKED and self._is_well_hidden:
            return False
        return self.verdict is Verdict.MARGINAL or not self._seen(TAPE_SLIP).is_empty

    @cached_property
    def elsewhere(self) -> "Sight | None":
        """The answer under the rule set that this one is taken for, if its verdict differs."""
        rules = RULE_SETS[self.rules].compare_with
        if not rules or self.verdict is Verdict.OUT_OF_ARC:
            return None
        if self.twin:
            other = check(self.twin, self.viewer.name, self.target.name)
        elif all(
            bool(reason) == bool(RULE_SETS[rules].why_spared(self.scene, piece, self.viewer, self.target))
            for piece, reason in self._nearby
        ):
            return None
        else:
            other = Sight(self.scene, self.viewer, self.target, rules)
        return None if other.verdict is self.verdict else other

    @property
    def faces(self) -> tuple[Face, ...]:
        """The target's arcs that hold the viewer's leader point."""
        return faces(self.target, self.viewer.leader_point, self.scene.arcs, self.scene.tolerance)

    @property
    def distance(self) -> float:
        """Inches between the bases."""
        return self.viewer.shape.distance(self.target.shape) / MM_PER_INCH

    @property
    def range(self) -> float:
        """Inches from the leader point to the target's base."""
        return self.target.shape.distance(self.viewer.eye) / MM_PER_INCH

    @cached_property
    def blockers(self) -> tuple[Piece, ...]:
        """The pieces that hide some of the target, nearest first."""
        return self._in_the_way(self._can_block)

    @cached_property
    def spared(self) -> tuple[tuple[Piece, Spared], ...]:
        """The pieces in the way that do not block, nearest first, and why."""
        reasons = {piece: reason for piece, reason in self._nearby if reason}
        return tuple((piece, reasons[piece]) for piece in self._in_the_way(list(reasons)))

    @property
    def on_arc_line(self) -> bool:
        """Whether the edge of the arc alone leaves the verdict to the die."""
        return self.verdict is Verdict.MARGINAL and self._in_arc(-self.scene.tolerance).area <= SOME_AREA

    @property
    def seen(self) -> BaseGeometry:
        """The part of the target that is in view; for a marginal verdict, the part that may be."""
        return self._surely_seen if self.verdict is Verdict.VISIBLE else self._possibly_seen

    @property
    def line_end(self) -> Point | None:
        """Where a clear line from the leader point can end."""
        if self.seen.is_empty:
            return None
        point = max(shapely.get_parts(self.seen), key=lambda part: part.area).representative_point()
        return point.x, point.y

    def height(self, piece: Piece) -> float:
        return self.scene.height(piece, self.rules)

    def hidden(self, area: BaseGeometry) -> BaseGeometry:
        """The part of `area` that lies in or behind whatever could hide this target."""
        return area.difference(_visible_part(self.scene, self.rules, self.viewer, self.target, area))

    @cached_property
    def _nearby(self) -> list[tuple[Piece, Spared | None]]:
        cone = cone_to(self.viewer.leader_point, self.target.shape)
        return [
            (piece, RULE_SETS[self.rules].why_spared(self.scene, piece, self.viewer, self.target))
            for piece in self.scene.near(cone, TAPE_SLIP + SEAM)
            if piece.name not in (self.viewer.name, self.target.name)
        ]

    @cached_property
    def _can_block(self) -> list[Piece]:
        return [piece for piece, reason in self._nearby if not reason]

    @cached_property
    def _merged(self) -> Sequence[Polygon]:
        return merged([piece.shape for piece in self._can_block])

    @cached_property
    def _surely_seen(self) -> BaseGeometry:
        return self._seen(-self.scene.tolerance)

    @cached_property
    def _possibly_seen(self) -> BaseGeometry:
        return self._seen(self.scene.tolerance)

    def _seen(self, margin: float) -> BaseGeometry:
        """What is in view with that many millimetres of doubt settled in the viewer's favour."""
        area = self._in_arc(margin)
        if area.area <= SOME_AREA:
            return Polygon()
        # Growing by a seam's width closes the seams anyway.
        blockers = [piece.shape for piece in self._can_block] if margin <= -SEAM else self._merged
        return in_view(self.viewer.leader_point, area, blockers, -margin)

    @cached_property
    def _is_well_hidden(self) -> bool:
        """A short cut for most blocked targets. Merging the blockers first could only hide more."""
        shapes = [piece.shape for piece in self._can_block]
        return in_view(self.viewer.leader_point, self._in_arc(TAPE_SLIP), shapes, -TAPE_SLIP).is_empty

    def _in_arc(self, widened: float) -> BaseGeometry:
        if widened not in self._parts_in_arc:
            part = part_in_front_arc(self.viewer, self.scene.arcs, self.target, widened)
            self._parts_in_arc[widened] = part
        return self._parts_in_arc[widened]

    @cached_property
    def _parts_in_arc(self) -> dict[float, BaseGeometry]:
        return {}

    def _in_the_way(self, pieces: Sequence[Piece]) -> tuple[Piece, ...]:
        if not pieces or self.verdict is Verdict.OUT_OF_ARC:
            return ()
        tolerance = self.scene.tolerance
        cone = cone_to(self.viewer.leader_point, self._in_arc(tolerance))
        # Only where the die decides does a piece that merely grazes the lines have a part in the answer.
        cone = cone.buffer(tolerance + SEAM if self.verdict is Verdict.MARGINAL else -ROUNDING, quad_segs=4)
        shapes = [piece.shape for piece in pieces]
        crossed = shapely.intersects(cone, shapes)
        order = shapely.distance(self.viewer.eye, shapes).argsort(kind="stable")
        return tuple(pieces[index] for index in order if crossed[index])


def check(scene: Scene, viewer: str, target: str) -> Sight:
    """Raises `SceneError` unless the names are those of two units."""
    looking, looked_at = scene.unit(viewer), scene.unit(target)
    if looking is looked_at:
        raise SceneError(Problem(Cause.SAME_UNIT, looking.name))
    return Sight(scene, looking, looked_at, scene.rules)


def field_of_view(scene: Scene, viewer: Unit, area: BaseGeometry) -> BaseGeometry:
    """The part of `area` where the viewer would see a unit that is no taller than itself."""
    eye = viewer.leader_point
    reach = 1 + max(math.dist(eye, corner) for corner in shapely.get_coordinates(area))
    ahead = area.intersection(front_arc(viewer, scene.arcs, reach))
    return _visible_part(scene, scene.rules, viewer, None, ahead)


def _visible_part(
    scene: Scene, rules: str, viewer: Unit, target: Unit | None, area: BaseGeometry
) -> BaseGeometry:
    eye = viewer.leader_point
    others = (piece for piece in scene.near(cone_to(eye, area), SEAM) if piece not in (viewer, target))
    tall = [piece.shape for piece in others if not RULE_SETS[rules].why_spared(scene, piece, viewer, target)]
    return in_view(eye, area, merged(tall))
