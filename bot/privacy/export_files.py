"""An export as the files that are sent. Only the one that is being filled is in memory."""

import json
import zlib
from collections.abc import AsyncIterator

from bot.db.database import Database
from bot.privacy.export import Fields, export

NAME = "wingbean-data.json"
LARGEST_FILE = 8_000_000
"""Within what Discord takes in any server."""
_GZIP = 16 + zlib.MAX_WBITS


async def files(database: Database, user: int, server: int | None) -> AsyncIterator[tuple[str, bytes]]:
    """Each one's name and bytes: plain JSON, or gzip if that is too large, or else gzip in parts."""
    plain: bytearray | None = bytearray()
    packer, packed, parts = zlib.compressobj(wbits=_GZIP), bytearray(), 0
    async for text in _document(export(database, user, server)):
        data = text.encode()
        if plain is not None:
            plain += data
            plain = plain if len(plain) <= LARGEST_FILE else None
        packed += packer.compress(data)
        while plain is None and len(packed) > LARGEST_FILE:
            parts += 1
            yield _part(parts, packed)
    if plain is not None:
        yield NAME, bytes(plain)
        return
    packed += packer.flush()
    if not parts and len(packed) <= LARGEST_FILE:
        yield f"{NAME}.gz", bytes(packed)
        return
    while packed:
        parts += 1
        yield _part(parts, packed)


def _part(number: int, packed: bytearray) -> tuple[str, bytes]:
    """Takes it off the front."""
    data = bytes(packed[:LARGEST_FILE])
    del packed[:LARGEST_FILE]
    return f"{NAME}.gz.{number:03}", data


async def _document(accounts: AsyncIterator[Fields]) -> AsyncIterator[str]:
    """In pieces, the text that `json.dumps` would give with an indent of 1."""
    before = '{\n "format": 1,\n "accounts": [\n  {'
    async for fields in accounts:
        for name, value in fields.items():
            yield f'{before}\n   "{name}": '
            before = ","
            if not isinstance(value, AsyncIterator):
                yield _indented(value)
                continue
            opening = "["
            async for items in value:
                yield opening + _indented(items).removeprefix("[").removesuffix("\n   ]")
                opening = ","
            yield "[]" if opening == "[" else "\n   ]"
        before = "\n  },\n  {"
    yield "\n  }\n ]\n}"


def _indented(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1).replace("\n", "\n   ")
