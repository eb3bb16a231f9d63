"""Names, put together from letters that are drawn once. FreeType would take 2 ms over each new name."""

import math
import threading
from functools import lru_cache
from typing import NamedTuple

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw

from renderers import fonts
from renderers.flying._drawing.sprites import Sprite, stencil

_WIDTH = 2.85
_HEIGHT = 0.78
_SIZES = (0.58, 0.48)
_NARROWEST = 2 / 3
"""The share of their width that the letters of a long name may be squeezed to."""
_OVERHANG = 6
"""Pixels by which a letter may reach into its neighbours."""
# Room for the names at 500 tables.
_CACHE_BYTES = 10_000_000


class Name(NamedTuple):
    stencil: Sprite
    width: float
    """In grid units."""


@cached(LRUCache(_CACHE_BYTES, lambda name: name.stencil.memory()), lock=threading.Lock())
def lettered(name: str, unit: int) -> Name:
    """Its width is 0 if it cannot be drawn."""
    text, size = _fitted(fonts.legible(name), unit)
    height = round(_HEIGHT * unit)
    mask = Image.new("L", (math.ceil(_width(text, size)) + 2 if text else 0, height))
    left = 1.0
    for letter in text:
        mask.paste(255, (round(left) - _OVERHANG, 0), _letter(letter, size, height))
        left += _advance(letter, size)
    if mask.width > (widest := math.ceil(_WIDTH * unit) + 2):
        mask = mask.resize((widest, height), Image.Resampling.LANCZOS)
    return Name(stencil(mask, unit), mask.width / unit)


def _fitted(text: str, unit: int) -> tuple[str, int]:
    """The text and its size. If it is too wide even when small and narrowed, it is cut short."""
    size, small = (round(size * unit) for size in _SIZES)
    if _width(text, size) <= _WIDTH * unit:
        return text, size
    room = _WIDTH * unit / _NARROWEST
    return fonts.cut_to_fit(text, lambda cut: _width(cut, small) <= room), small


def _width(text: str, size: int) -> float:
    return sum(_advance(letter, size) for letter in text)


@lru_cache(maxsize=2048)
def _advance(letter: str, size: int) -> float:
    return fonts.text_width(letter, size)


@lru_cache(maxsize=512)
def _letter(letter: str, size: int, height: int) -> Image.Image:
    mask = Image.new("L", (math.ceil(_advance(letter, size)) + 2 * _OVERHANG, height))
    fonts.draw_text(ImageDraw.Draw(mask), (_OVERHANG, height / 2 - 1), letter, size, 255)
    return mask
