"""Small things that the process remembers between runs."""

from bot.db.database import Reader, Transaction


async def recall(reader: Reader, name: str) -> str | None:
    value: str | None = await reader.value("SELECT value FROM facts WHERE name = ?", (name,))
    return value


async def remember(tx: Transaction, name: str, value: str) -> None:
    await tx.run("INSERT OR REPLACE INTO facts (name, value) VALUES (?, ?)", (name, value))
