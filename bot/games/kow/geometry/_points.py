"""Points and directions."""

import math
from typing import TypeAlias

MM_PER_INCH = 25.4
ROUNDING = 0.0001
"""Millimetres. Points that are closer than this touch."""
SOME_AREA = 0.0001
"""Square millimetres. Less than this is rounding."""

Point: TypeAlias = tuple[float, float]


def step(start: Point, facing: float, right: float, ahead: float) -> Point:
    """The place reached from `start` by one who faces that way."""
    sin, cos = math.sin(math.radians(facing)), math.cos(math.radians(facing))
    return start[0] + right * cos + ahead * sin, start[1] - right * sin + ahead * cos


def rounded(point: Point, digits: int = 9) -> Point:
    """Without the noise of trigonometry, so that it reads well when written out."""
    return round(point[0], digits) + 0.0, round(point[1], digits) + 0.0


def rectangle(centre: Point, size: Point, turned: float) -> tuple[Point, ...]:
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return tuple(rounded(step(centre, turned, x * size[0] / 2, y * size[1] / 2)) for x, y in corners)
