"""Writes a GIF frame by frame, each holding only what changed.

Pillow's own writer keeps every frame in memory until the end. Here it compresses one frame at a time, and
the pieces are joined as GIF89a lays them out.
"""

import struct
from io import BytesIO
from tempfile import TemporaryFile

from PIL import Image, ImageChops

from renderers.flying._drawing.palette import CLEAR

_SCREEN_BYTES = 13 + 3 * 256
_DESCRIPTOR_BYTES = 10
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_KEEP_FRAME = 0b100
_HAS_CLEAR = 0b1
_UNCHANGED = [255] + [0] * 255


class Gif:
    """Every frame must be of one size and on one palette."""

    def __init__(self) -> None:
        self._data = bytearray()
        self._shown: Image.Image | None = None

    def __len__(self) -> int:
        return len(self._data)

    def add(self, frame: Image.Image, milliseconds: int) -> None:
        if self._shown is None:
            left, top, patch, flags = 0, 0, frame.copy(), _KEEP_FRAME
        else:
            change = ImageChops.difference(frame, self._shown)
            left, top, *_ = box = change.getbbox() or (0, 0, 1, 1)
            patch, flags = frame.crop(box), _KEEP_FRAME | _HAS_CLEAR
            patch.paste(CLEAR, mask=change.crop(box).point(_UNCHANGED, "1"))
        # A full palette makes the header's length known.
        patch.putpalette(bytes(frame.getpalette() or ()).ljust(3 * 256, b"\0"))
        alone = _compress(patch)
        if self._shown is None:
            self._data += b"GIF89a" + alone[6:_SCREEN_BYTES] + _LOOP_FOR_EVER
        self._data += struct.pack("<3sBHBx", b"!\xf9\x04", flags, milliseconds // 10, CLEAR)
        self._data += struct.pack("<c4Hx", b",", left, top, *patch.size)
        self._data += alone[_SCREEN_BYTES + _DESCRIPTOR_BYTES : -1]
        self._shown = frame

    def finish(self) -> bytes:
        return bytes(self._data) + b";"


def _compress(image: Image.Image) -> bytes:
    # Pillow lets other threads run while it compresses into a real file, but not into memory.
    try:
        with TemporaryFile() as file:
            image.save(file, "GIF", optimize=False, interlace=False)
            file.seek(0)
            return file.read()
    except OSError:  # A full or read-only disk must not cost a table its board.
        memory = BytesIO()
        image.save(memory, "GIF", optimize=False, interlace=False)
        return memory.getvalue()
