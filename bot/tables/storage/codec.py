"""Tables to and from the JSON in their rows."""

from typing import Any

import orjson
from pydantic import TypeAdapter

from bot.tables.model import Table

_TABLE = TypeAdapter(Table)


def _named(value: Any) -> object:
    """Pydantic writes named tuples as bare lists, which would tie stored games to the order of fields."""
    return value._asdict()


def encode(table: Table) -> str:
    return orjson.dumps(table, _named).decode()


def decode(data: str) -> Table:
    return _TABLE.validate_json(data)
