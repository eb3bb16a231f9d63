"""Small things that the process remembers between runs."""

from bot.db.operations import Reader, Transaction, read, transaction


@read
def recall(reader: Reader, name: str) -> str | None:
    value: str | None = reader.value("SELECT value FROM facts WHERE name = ?", name)
    return value


@transaction
def remember(tx: Transaction, name: str, value: str) -> None:
    tx.run("INSERT OR REPLACE INTO facts (name, value) VALUES (?, ?)", name, value)
