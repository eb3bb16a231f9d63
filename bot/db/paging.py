"""Long lists, a page at a time."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Page:
    number: int
    """Counted from 1."""
    last: int
    size: int

    @classmethod
    def nearest(cls, wanted: int, rows: int, size: int) -> "Page":
        """A list may have shrunk since a button to one of its pages was made."""
        last = max(1, -(-rows // size))
        return cls(min(max(1, wanted), last), last, size)

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size
