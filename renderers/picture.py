"""What every renderer hands back."""

from dataclasses import dataclass, field
from io import BytesIO

from PIL import Image


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes = field(repr=False)
    extension: str
    """`png` or `gif`, without the dot."""


def png(image: Image.Image) -> Picture:
    data = BytesIO()
    image.save(data, "PNG", compress_level=3)
    return Picture(data.getvalue(), "png")
