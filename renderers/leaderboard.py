"""The top of a leaderboard, as bars."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from renderers import fonts
from renderers.picture import Picture, png

_MAX_ROWS = 10

# Drawn at twice the final size and then halved, for smooth edges.
_WIDTH = 1600
_MARGIN = 56
_HEADER = 190
_ROW = 144
_TEXT_LEFT = 224
_TEXT_RIGHT = _WIDTH - _MARGIN - 40
_TEXT_SIZE = 60
_BAR = 20

_BACKGROUND = "#1c243c"
_CARD = "#283252"
_TRACK = "#364268"
_TEXT = "#fcfcfc"
_DIM = "#b8c4dc"
_GAIN = "#58a4fc"
_LOSS = "#fc8484"
_MEDALS = {1: "#fcd040", 2: "#d0dae8", 3: "#e8a068"}
_STRIPES = ("#e8303c", "#fcbc08", "#2074ec", "#14a458")


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    name: str
    """One that cannot be drawn shows as a figure's outline, as the message carries it whole."""
    value: int
    label: str
    """The value, as the reader's language writes it."""


def draw_leaderboard(title: str, rows: Sequence[Row]) -> Picture:
    if len(rows) > _MAX_ROWS:
        raise ValueError(f"a leaderboard's picture holds at most {_MAX_ROWS} rows, not {len(rows)}")
    image = Image.new("RGB", (_WIDTH, _HEADER + _ROW * len(rows) + _MARGIN - 16), _BACKGROUND)
    draw = ImageDraw.Draw(image)
    for place, stripe in enumerate(_STRIPES):
        draw.rectangle((_WIDTH * place / 4, 0, _WIDTH * (place + 1) / 4, 15), stripe)
    heading = fonts.fit_text(fonts.legible(title), 76, _WIDTH - 2 * _MARGIN)
    fonts.draw_text(draw, (_WIDTH / 2, 104), heading, 76, _TEXT, align="centre")

    values = [0, *(row.value for row in rows)]
    for place, row in enumerate(rows):
        top = _HEADER + _ROW * place
        draw.rounded_rectangle((_MARGIN, top, _WIDTH - _MARGIN, top + _ROW - 16), 28, _CARD)
        _rank(draw, (_MARGIN + 84, top + 64), row.rank)
        _name_and_label(draw, top + 46, row)
        _bar(draw, top + 92, row, min(values), max(values))
    return png(image.reduce(2))


def _rank(draw: ImageDraw.ImageDraw, centre: tuple[int, int], rank: int) -> None:
    if medal := _MEDALS.get(rank):
        draw.circle(centre, 48, medal)
    size = _TEXT_SIZE if rank < 1000 else _TEXT_SIZE * 2 // 3
    fonts.draw_text(draw, centre, str(rank), size, _BACKGROUND if medal else _DIM, align="centre")


def _name_and_label(draw: ImageDraw.ImageDraw, middle: int, row: Row) -> None:
    # Without a font for a label's words, its digits still say what matters.
    label = fonts.fit_text(row.label, _TEXT_SIZE, _TEXT_RIGHT - _TEXT_LEFT - 200).strip()
    ink = _LOSS if row.value < 0 else _MEDALS.get(row.rank, _TEXT)
    fonts.draw_text(draw, (_TEXT_RIGHT, middle), label, _TEXT_SIZE, ink, align="right")
    room = _TEXT_RIGHT - _TEXT_LEFT - fonts.text_width(label, _TEXT_SIZE) - 48
    if name := fonts.fit_text(fonts.legible(row.name), _TEXT_SIZE, room):
        fonts.draw_text(draw, (_TEXT_LEFT, middle), name, _TEXT_SIZE, _TEXT)
    else:
        draw.circle((_TEXT_LEFT + 28, middle - 13), 14, _DIM)
        draw.pieslice((_TEXT_LEFT, middle + 5, _TEXT_LEFT + 56, middle + 51), 180, 360, _DIM)


def _bar(draw: ImageDraw.ImageDraw, top: int, row: Row, lowest: int, highest: int) -> None:
    """All bars start from one zero: losses go to its left."""
    draw.rounded_rectangle((_TEXT_LEFT, top, _TEXT_RIGHT, top + _BAR), _BAR / 2, _TRACK)
    if not row.value:
        return
    length = _TEXT_RIGHT - _TEXT_LEFT - _BAR
    left, right = sorted(_TEXT_LEFT + length * (end - lowest) // (highest - lowest) for end in (0, row.value))
    ink = _LOSS if row.value < 0 else _MEDALS.get(row.rank, _GAIN)
    draw.rounded_rectangle((left, top, right + _BAR, top + _BAR), _BAR / 2, ink)
