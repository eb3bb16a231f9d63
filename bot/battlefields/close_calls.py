"""Telling whether two questions that a die must settle are the same one."""

import math
from collections.abc import Iterable
from itertools import product
from typing import Self

import shapely
from pydantic import BaseModel

from bot.battlefields.forms import Form
from bot.games import kow

_SLIP = 0.25
"""Inches. Points that are this close are the same point to a tape measure."""
_NEAR_THE_LINE = 0.25 * kow.MM_PER_INCH
_MOST_BETWEEN = 8


class CloseCall(BaseModel):
    """Where a target and the pieces in the way stand, in inches to the right of and ahead of the viewer.

    It leaves out all that a player could change to ask again: the edition, names, types and heights, the
    order of the pieces, the viewer's place on the table, and whatever stands elsewhere.
    """

    target: list[kow.Point] = []
    between: list[kow.Point] = []
    """Empty if nothing is in the way, or if too much is to list it."""
    by_eye: str = ""
    """The two units' types, which are all that is known where nothing was measured."""

    @classmethod
    def of(cls, form: Form) -> Self:
        """Return the call that a saved answer asks about."""
        if form.tape and not form.stored:
            dispute = form.tape.dispute()
            return cls(by_eye=f"{dispute.viewer.type}, {dispute.target.type}")
        scene = kow.restore_scene(form.stored)
        viewer, target = scene.unit(form.viewer), scene.unit(form.target)
        span = shapely.MultiPoint([*viewer.corners, *target.corners]).convex_hull
        between = [piece for piece in scene.near(span, _NEAR_THE_LINE) if piece not in (viewer, target)]
        if form.tape:  # The same terrain has another shape when it is measured in another way.
            between = [piece for piece in between if isinstance(piece, kow.Unit)]
        listed = between if len(between) <= _MOST_BETWEEN else []
        return cls(target=_marks(viewer, [target]), between=_marks(viewer, listed))

    def is_same_as(self, other: Self) -> bool:
        """Whether the target has not moved, and nor has at least one of any pieces in the way."""
        if self.by_eye or other.by_eye:
            return self.by_eye == other.by_eye
        return _share_a_point(self.target, other.target) and (
            not (self.between and other.between) or _share_a_point(self.between, other.between)
        )


def _marks(viewer: kow.Unit, pieces: Iterable[kow.Piece]) -> list[kow.Point]:
    """Return the points that the pieces are known by.

    A unit's leader point stays where it is when an edition changes its base, and its nearest corner stays
    where it is when the players name another side as the one that they measured.
    """

    def from_the_viewer(point: kow.Point) -> kow.Point:
        x, y = (there - here for there, here in zip(point, viewer.leader_point, strict=True))
        right, ahead = kow.step((0, 0), -viewer.facing, x, y)
        return round(right / kow.MM_PER_INCH, 2), round(ahead / kow.MM_PER_INCH, 2)

    marks = []
    for piece in pieces:
        if isinstance(piece, kow.Unit):
            corners = sorted(map(from_the_viewer, piece.corners))
            marks += [from_the_viewer(piece.leader_point), min(corners, key=lambda at: math.hypot(*at))]
        else:
            marks.append(from_the_viewer((piece.shape.centroid.x, piece.shape.centroid.y)))
    return marks


def _share_a_point(some: list[kow.Point], others: list[kow.Point]) -> bool:
    return any(math.dist(*two) <= _SLIP for two in product(some, others))
