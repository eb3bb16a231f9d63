"""From two measured corners, such as `12 3L, 12 1R`, to a place on the table."""

import math
import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from bot.games.kow._pieces import Unit
from bot.games.kow._problems import Cause, Problem, SceneError
from bot.games.kow._spelling import fold
from bot.games.kow.formats import _numbers as numbers
from bot.games.kow.formats._words import DIRECTIONS
from bot.games.kow.geometry._arcs import TURN_FROM_FRONT, Face
from bot.games.kow.geometry._points import MM_PER_INCH, Point, rounded, step

# The viewer stands in the middle of a table that holds anything a tape can reach.
TABLE = (200, 200)
VIEWER_AT = (100, 100)
_SPAN_TOLERANCE = 0.75
_TERRAIN_DEPTH = 0.25
_SIDE_FIRST = re.compile(rf"(?<![^ ,;/(])([lr]){numbers.LENGTH.pattern}")
# `12 L 3` could be 3 to the left, or 12.
_SIDE_BETWEEN = re.compile(rf" (?:left|right|l|r) {numbers.LENGTH.pattern} ?(?:, |;|$)")
_LONE_MIXED_NUMBER = re.compile(rf"((?:^|[,;]) ?\d+) (?={numbers.FRACTION}[^\d,;]*(?:[,;]|$))")


def _steps(folded: str) -> Iterator[tuple[tuple[int, int] | None, float]]:
    """Each length with the direction that follows it, if one does."""
    at = 0
    while rest := folded[at:].lstrip(" ,;/()"):
        at = len(folded) - len(rest)
        found = numbers.LENGTH.match(folded, at)
        if not found:
            raise SceneError(Problem(Cause.BAD_CORNERS, folded))
        way = DIRECTIONS.match(folded, found.end() + folded.startswith(" ", found.end()))
        at = way[1] if way else found.end()
        yield (way[0] if way else None), numbers.length(found[1], found[2], numbers.INCHES)


def read_corners(text: str) -> tuple[Point, Point]:
    """Two places on the table, the one on the viewer's left first."""
    folded = re.sub(r"\b(?:and|to(?! the))\b", ",", fold(text))
    steps = list(_steps(_SIDE_FIRST.sub(r"\2\3 \1", folded)))
    if len(steps) < 4:
        # With nothing else in its corner, `12 1/2L` is 12 ahead and half an inch left.
        steps = list(_steps(_LONE_MIXED_NUMBER.sub(r"\1, ", folded)))
    if len(steps) != 4 or _SIDE_BETWEEN.search(folded):
        raise SceneError(Problem(Cause.BAD_CORNERS, text.strip()))
    corners = []
    for (way, ahead), (side, sideways) in (
        sorted(two, key=lambda s: bool(s[0] and s[0][0])) for two in (steps[:2], steps[2:])
    ):
        # A sideways length needs its L or R, unless it is nothing.
        if (way and way[0]) or (sideways and not (side and side[0])):
            raise SceneError(Problem(Cause.BAD_CORNERS, text.strip()))
        corners.append((sideways * (side[0] if side else 0), ahead * (way[1] if way else 1)))
    a, b = corners
    if a == b or max(map(abs, (*a, *b))) > VIEWER_AT[0]:
        raise SceneError(Problem(Cause.BAD_CORNERS, text.strip()))
    left, right = (a, b) if a[0] * b[1] - a[1] * b[0] <= 0 else (b, a)
    return step(VIEWER_AT, 0, *left), step(VIEWER_AT, 0, *right)


def _bearing_away(left: Point, right: Point) -> float:
    """The bearing that leads from this side away from the viewer."""
    return math.degrees(math.atan2(left[1] - right[1], right[0] - left[0]))


def strip_behind(left: Point, right: Point) -> tuple[Point, ...]:
    """Only the near edge of terrain matters to a target beyond it."""
    far = (step(corner, _bearing_away(left, right), 0, _TERRAIN_DEPTH) for corner in (right, left))
    return tuple(map(rounded, (left, right, *far)))


def unit_behind(unit: Unit, left: Point, right: Point, face: Face | None, shared: Collection[Point]) -> Unit:
    """The unit with one side centred on the two corners.

    A corner that is `shared` with a neighbour stays where it was measured. Otherwise the tape's error would
    open a gap between two units that touch, or push one into the other.
    """
    span = math.dist(left, right)
    width, depth = (side / MM_PER_INCH for side in unit.footprint)
    if face is None:
        face = Face.FRONT if abs(span - width) <= abs(span - depth) else Face.LEFT
    along, through = (width, depth) if face in (Face.FRONT, Face.REAR) else (depth, width)
    if abs(span - along) > _SPAN_TOLERANCE:
        raise SceneError(Problem(Cause.WRONG_SPAN, figures=(span, width, depth)))
    away = _bearing_away(left, right)
    if left in shared and right in shared:
        width, depth = (span, depth) if face in (Face.FRONT, Face.REAR) else (width, span)
        unit = replace(unit, base=rounded((width * MM_PER_INCH, depth * MM_PER_INCH)))
    shift = ((right in shared) - (left in shared)) * (span - along) / 2
    centre = step(((left[0] + right[0]) / 2, (left[1] + right[1]) / 2), away, shift, through / 2)
    facing = round(away + 180 - TURN_FROM_FRONT[face], 6) % 360
    return replace(unit, at=rounded(step(centre, facing, 0, depth / 2)), facing=facing)
