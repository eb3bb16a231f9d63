"""Column types that mean the same on both databases. SQLite's strict tables know only four."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.compiler import compiles


class _TextWithoutNul(sa.TypeDecorator[str]):
    """PostgreSQL's text cannot hold that one character."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and value.replace("\0", "\N{REPLACEMENT CHARACTER}")


class Flag(sa.Boolean):
    pass


@compiles(Flag, "sqlite")
def _flag_as_integer(*_type_and_compiler: object, **_options: Any) -> str:
    return "INTEGER"


INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
"""64 bits, which a Discord id needs."""
FLOAT = sa.Double[float]().with_variant(sa.REAL(), "sqlite")
"""64 bits. PostgreSQL's own REAL would round a time to two minutes."""
TIME = FLOAT
"""Seconds since 1970."""
TEXT = sa.Text().with_variant(_TextWithoutNul(), "postgresql")
BYTES = sa.LargeBinary()
FLAG = Flag()
