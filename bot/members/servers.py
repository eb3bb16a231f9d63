"""Each server's own settings."""

from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from bot.db.database import Reader, Transaction
from bot.economy.ledger import MAX_AMOUNT

STAKE_LIMIT = 1_000_000
"""The largest hold is 512 stakes, and it has to fit in one transfer."""
AGE_LIMIT = 3650
CHANNEL_LIMIT = 25


class ServerSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    language: str = "en"
    starting_beans: int = Field(default=3000, ge=0, le=MAX_AMOUNT)
    daily_beans: int = Field(default=100, ge=0, le=MAX_AMOUNT)
    default_stake: int = Field(default=5, ge=0)
    max_stake: int = Field(default=25, ge=0, le=STAKE_LIMIT)
    kow_rules: str = "2e-gr"
    flying: bool = True
    los: bool = True
    channels: tuple[int, ...] = Field(default=(), max_length=CHANNEL_LIMIT)
    """Where the bot may be used. With none listed, anywhere."""
    min_account_days: int = Field(default=0, ge=0, le=AGE_LIMIT)

    @model_validator(mode="after")
    def _default_stake_is_allowed(self) -> Self:
        if self.default_stake > self.max_stake:
            raise ValueError("default_stake is above max_stake")
        return self


async def settings(reader: Reader, server: int) -> ServerSettings:
    stored = await reader.value("SELECT settings FROM servers WHERE id = ?", (server,))
    return ServerSettings.model_validate_json(stored or "{}")


async def save_settings(tx: Transaction, server: int, new: ServerSettings) -> None:
    await tx.run(
        "INSERT INTO servers (id, settings) VALUES (?, ?)"
        " ON CONFLICT (id) DO UPDATE SET settings = excluded.settings",
        (server, new.model_dump_json()),
    )


async def register(tx: Transaction, server: int) -> None:
    """Make sure of the row that everything else in a server hangs from."""
    await tx.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server,))
