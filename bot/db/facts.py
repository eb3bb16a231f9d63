"""Small things that the bot remembers between runs."""

from sqlalchemy import select

from bot.db.operations import Reader, Transaction, read, transaction
from bot.db.schema import FACTS


def get(reader: Reader, name: str) -> str | None:
    value: str | None = reader.value(select(FACTS.c.value).filter_by(name=name))
    return value


recall = read(get)


@transaction
def remember(tx: Transaction, name: str, value: str) -> None:
    tx.put(FACTS, name=name, value=value)
