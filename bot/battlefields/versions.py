"""Each channel's Kings of War battlefield, and the forms behind sight checks' buttons."""

from dataclasses import dataclass

from bot.db.database import Reader, Transaction
from bot.members import servers

UNDO_DEPTH = 30
FORM_DAYS = 90


@dataclass(frozen=True)
class Battlefield:
    """A channel that never had one has version 0."""

    server: int
    channel: int
    version: int = 0
    maker: int | None = None
    scene: str | None = None


async def load(reader: Reader, server: int, channel: int) -> Battlefield:
    row = await reader.one(
        "SELECT version, maker, scene FROM battlefields WHERE server = ? AND channel = ?"
        " ORDER BY version DESC LIMIT 1",
        (server, channel),
    )
    return Battlefield(server, channel, *(row or ()))


async def save(tx: Transaction, old: Battlefield, scene: str | None, account: int) -> int | None:
    """The new version, or None if `old` is no longer the newest. Whoever starts one is its maker."""
    place = (old.server, old.channel)
    if (await load(tx, *place)).version != old.version:
        return None
    version: int = await tx.value(
        "INSERT INTO battlefields (server, channel, previous, maker, scene) VALUES (?, ?, ?, ?, ?)"
        " RETURNING version",
        (*place, old.version, old.maker if old.scene else account, scene),
    )
    await tx.run(
        "DELETE FROM battlefields WHERE version IN (SELECT version FROM battlefields"
        " WHERE server = ? AND channel = ? ORDER BY version DESC LIMIT -1 OFFSET ?)",
        (*place, UNDO_DEPTH + 1),
    )
    return version


async def undo(tx: Transaction, newest: Battlefield) -> bool:
    """False if it is no longer the newest, or if the version before it has been forgotten."""
    if await load(tx, newest.server, newest.channel) != newest:
        return False
    return bool(
        await tx.all(
            "DELETE FROM battlefields WHERE version = ?"
            " AND (previous = 0 OR previous IN (SELECT version FROM battlefields)) RETURNING 1",
            (newest.version,),
        )
    )


async def editors(reader: Reader, battlefield: Battlefield) -> set[int]:
    """The accounts that its maker has named."""
    rows = await reader.all(
        "SELECT editor FROM battlefield_editors WHERE maker = ? AND channel = ?",
        (battlefield.maker, battlefield.channel),
    )
    return {row["editor"] for row in rows}


async def set_editor(tx: Transaction, battlefield: Battlefield, account: int, *, allowed: bool) -> None:
    await tx.run(
        "INSERT OR IGNORE INTO battlefield_editors (maker, channel, editor) VALUES (?, ?, ?)"
        if allowed
        else "DELETE FROM battlefield_editors WHERE maker = ? AND channel = ? AND editor = ?",
        (battlefield.maker, battlefield.channel, account),
    )


async def keep_form(tx: Transaction, server: int, form: str, now: float) -> int:
    await servers.register(tx, server)
    await tx.run("DELETE FROM sight_forms WHERE saved < ?", (now - FORM_DAYS * 86400,))
    number: int = await tx.value(
        "INSERT INTO sight_forms (server, saved, form) VALUES (?, ?, ?) RETURNING id", (server, now, form)
    )
    return number


async def form(reader: Reader, server: int, number: int) -> str | None:
    kept: str | None = await reader.value(
        "SELECT form FROM sight_forms WHERE server = ? AND id = ?", (server, number)
    )
    return kept


async def settle_die(tx: Transaction, server: int, number: int, roll: int) -> tuple[int, bool]:
    """The die of a kept form, and whether it is this roll. The first roll stands."""
    earlier = await tx.value("SELECT die FROM sight_forms WHERE server = ? AND id = ?", (server, number))
    if earlier:
        return earlier, False
    await tx.run("UPDATE sight_forms SET die = ? WHERE server = ? AND id = ?", (roll, server, number))
    return roll, True
