"""Writes pixels on the palette as a PNG, with zlib-ng, which is quicker at it than Pillow's writer."""

import struct

import numpy as np
from zlib_ng import zlib_ng

from renderers.flying._drawing.palette import PALETTE, Pixels
from renderers.picture import Picture

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_INDEXED_COLOUR = 3
_NO_FILTER = 0
_COMPRESSION = 2


def png(pixels: Pixels) -> Picture:
    height, width = pixels.shape
    rows = np.empty((height, 1 + width), np.uint8)
    rows[:, 0] = _NO_FILTER
    rows[:, 1:] = pixels
    chunks = (
        _chunk(b"IHDR", struct.pack(">IIBB3x", width, height, _BIT_DEPTH, _INDEXED_COLOUR)),
        _chunk(b"PLTE", PALETTE),
        _chunk(b"IDAT", zlib_ng.compress(rows.data, _COMPRESSION)),
        _chunk(b"IEND", b""),
    )
    return Picture(b"".join((_SIGNATURE, *chunks)), "png")


def _chunk(kind: bytes, data: bytes) -> bytes:
    body = kind + data
    return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib_ng.crc32(body))
