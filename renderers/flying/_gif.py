"""A GIF that grows frame by frame, where Pillow's `save_all` would hold every frame in memory."""

from io import BytesIO
from tempfile import TemporaryFile
from typing import IO

from PIL import GifImagePlugin, Image, ImageChops

from renderers.flying._drawing.palette import CLEAR

_KEEP_FRAME = 1
_END = b";"
_UNCHANGED = [255] + [0] * 255


class Gif:
    """It loops for ever. Every frame must be of one size and on one palette."""

    def __init__(self, first: Image.Image, milliseconds: int) -> None:
        self._shown = first
        # Pillow lets other threads run while it compresses into a real file, but not into memory.
        try:
            with TemporaryFile() as file:
                self.data = self._start(file, milliseconds)
        except OSError:  # A full or read-only disk must not cost a table its board.
            self.data = self._start(BytesIO(), milliseconds)

    def add(self, frame: Image.Image, milliseconds: int) -> None:
        """Only what changed is stored."""
        change = ImageChops.difference(frame, self._shown)
        box = change.getbbox() or (0, 0, 1, 1)
        patch = frame.crop(box)
        patch.paste(CLEAR, mask=change.crop(box).point(_UNCHANGED, "1"))
        blocks = GifImagePlugin.getdata(
            patch, box[:2], duration=milliseconds, disposal=_KEEP_FRAME, transparency=CLEAR
        )
        self.data[-1:] = b"".join([*blocks, _END])
        self._shown = frame

    def _start(self, file: IO[bytes], milliseconds: int) -> bytearray:
        self._shown.save(
            file, "GIF", duration=milliseconds, disposal=_KEEP_FRAME, loop=0, optimize=False, interlace=False
        )
        file.seek(0)
        return bytearray(file.read())
