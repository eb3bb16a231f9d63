"""The bytes of the file that hold no data, by SQLite's documented file format.

`secure_delete` zeroes a deleted row, but not the copies that SQLite left when it moved the row between pages,
nor a free page that a rolled-back savepoint wrote to. Short of rewriting whole tables, no statement does.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from io import FileIO
from itertools import chain
from pathlib import Path

_HEADER_BYTES = {2: 12, 5: 12, 10: 8, 13: 8}
"""By a b-tree page's first byte."""
# Other pages start with a page number, whose first byte is 0 or 1 in a file of fewer pages than this.
_MOST_PAGES = 1 << 25
_LOCKED_BYTE = 1 << 30
_WAL_HEADER_BYTES, _FRAME_HEADER_BYTES = 32, 24


def pages_in_wal(wal: Path) -> set[int]:
    """Those written since it was last emptied, provided that there has been no checkpoint since."""
    numbers = set()
    with suppress(FileNotFoundError, struct.error), FileIO(wal) as file:
        (size,) = struct.unpack_from(">I", file.read(_WAL_HEADER_BYTES), 8)
        while header := file.read(_FRAME_HEADER_BYTES):
            numbers.add(struct.unpack_from(">I", header)[0])
            file.seek(size, 1)
    return numbers


class Pages:
    """Only while the write lock is held and the WAL is empty, so that the file is whole and stands still."""

    def __init__(self, file: FileIO) -> None:
        self._file = file
        header = self._read(0, 100)
        (size,) = struct.unpack_from(">H", header, 16)
        self.size: int = 1 << 16 if size == 1 else size
        self.count, self._first_trunk = struct.unpack_from(">II", header, 28)
        (self._has_pointer_maps,) = struct.unpack_from(">I", header, 52)

    @property
    def can_be_told_apart(self) -> bool:
        """Not with `auto_vacuum`, which the bot never sets, or from 128 GiB."""
        return self.count < _MOST_PAGES and not self._has_pointer_maps

    def zero_unused(self, numbers: set[int]) -> bool:
        """In these pages. It writes to no byte that SQLite reads. False if they were all zero already."""
        free, has_written = numbers.intersection(chain.from_iterable(self._free_lists())), False
        for number in sorted(numbers):
            offset = (number - 1) * self.size
            if not 1 < number <= self.count or offset == _LOCKED_BYTE:
                continue
            page = self._read(offset, self.size)
            start, end = (0, self.size) if number in free else _gap(page)
            if end <= len(page) and page[start:end] != (zeros := bytes(end - start)):
                self._file.seek(offset + start)
                self._file.write(zeros)
                has_written = True
        return has_written

    def _free_lists(self) -> Iterator[tuple[int, ...]]:
        trunk = self._first_trunk
        while trunk:
            page = self._read((trunk - 1) * self.size, self.size)
            trunk, leaves = struct.unpack_from(">II", page)
            yield struct.unpack_from(f">{leaves}I", page, 8)

    def _read(self, offset: int, size: int) -> bytes:
        self._file.seek(offset)
        return self._file.read(size)


def _gap(page: bytes) -> tuple[int, int]:
    """Between a b-tree page's cell pointers and its cells. Any other page has none, nor has a damaged one."""
    if not page or (header := _HEADER_BYTES.get(page[0])) is None:
        return 0, 0
    first_free_block, cells, content = struct.unpack_from(">HHH", page, 1)
    start, end = header + 2 * cells, content or 1 << 16
    if not start <= end <= len(page):
        return 0, 0
    in_use = (first_free_block or end, *struct.unpack_from(f">{cells}H", page, header))
    return (start, end) if min(in_use) >= end else (0, 0)
