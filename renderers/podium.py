"""The first three of a game night."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from PIL import ImageDraw

from renderers import fonts
from renderers.picture import Picture, png
from renderers.sheet import BACKGROUND, DIM, HEADER, MARGIN, MEDALS, STRIPES, TEXT, WIDTH, titled_sheet

_HEIGHT = 1000
_STEP_WIDTH = (WIDTH - 2 * MARGIN) // 3
_STEP_HEIGHTS = {1: 480, 2: 350, 3: 250}
_COLUMNS = (1, 0, 2)
_NAME_SIZES = (76, 64, 52)


class Step(NamedTuple):
    rank: int
    """Equals share one, and stand equally high."""
    name: str
    score: str


def draw_podium(title: str, steps: Sequence[Step]) -> Picture:
    """For one to three, best first."""
    image, draw = titled_sheet(title, _HEIGHT)
    _confetti(draw)
    for step, column in zip(steps, _COLUMNS, strict=False):
        left, top = MARGIN + _STEP_WIDTH * column, _HEIGHT - _STEP_HEIGHTS[step.rank]
        middle, room = left + _STEP_WIDTH / 2, _STEP_WIDTH - 30
        draw.rounded_rectangle((left + 8, top, left + _STEP_WIDTH - 8, _HEIGHT + 40), 32, MEDALS[step.rank])
        fonts.draw_text(draw, (middle, top + 85), str(step.rank), 130, BACKGROUND, align="centre")
        score = fonts.fit_text(step.score, 60, room).strip()
        fonts.draw_text(draw, (middle, top + 190), score, 60, BACKGROUND, align="centre")
        _name(draw, (middle, top - 62), fonts.legible(step.name), room)
        if step.rank == 1:
            _crown(draw, middle, top - 130)
    return png(image.reduce(2))


def _name(draw: ImageDraw.ImageDraw, at: tuple[float, float], name: str, room: int) -> None:
    """One that cannot be drawn shows as a dash, as the message carries it whole."""
    size = next((size for size in _NAME_SIZES if fonts.text_width(name, size) <= room), _NAME_SIZES[-1])
    fonts.draw_text(
        draw, at, fonts.fit_text(name, size, room) or "—", size, TEXT if name else DIM, align="centre"
    )


def _crown(draw: ImageDraw.ImageDraw, middle: float, bottom: float) -> None:
    half = [(0, -90), (30, -40), (66, -72), (52, 0)]
    outline = half + [(-x, y) for x, y in reversed(half)]
    draw.polygon([(middle + x, bottom + y) for x, y in outline], MEDALS[1])


def _confetti(draw: ImageDraw.ImageDraw) -> None:
    """Above the highest name."""
    rng = random.Random(4)
    for ink in STRIPES * 10:
        centre = rng.uniform(MARGIN, WIDTH - MARGIN), rng.uniform(HEADER, _HEIGHT - _STEP_HEIGHTS[1] - 130)
        draw.regular_polygon((centre, rng.uniform(8, 15)), rng.choice((3, 4)), rng.uniform(0, 90), ink)
