"""Tables to and from the JSON in their rows."""

import json
from typing import Any

from pydantic import TypeAdapter

from bot.tables.model import Table

_TABLE = TypeAdapter(Table)
_PLAIN = (int, str, float)


def _named(value: Any) -> object:
    """Pydantic writes named tuples as bare lists, which would tie stored games to the order of fields."""
    if value is None or isinstance(value, _PLAIN):
        return value
    if type(value) is tuple:
        return [each if isinstance(each, _PLAIN) else _named(each) for each in value]
    names = getattr(value, "_fields", None) or value.__dataclass_fields__
    return {key: each if isinstance(each := getattr(value, key), _PLAIN) else _named(each) for key in names}


def encode(table: Table) -> str:
    return json.dumps(_named(table), separators=(",", ":"))


def decode(data: str) -> Table:
    return _TABLE.validate_json(data)
