"""Taking an erased member out of what people have typed: moderators' reasons and Kings of War scenes."""

import json
import re

from bot.db import scrubbing
from bot.db.database import Transaction
from bot.economy.corrections import CONCERNING

# Chinese and Japanese put no spaces round a name.
_SPACED_LETTER = r"[^\W_\u2e80-\U0003ffff]"
_TYPED_FIELDS = ("name", "side", "viewer", "target")


def pattern_for(user: int, name: str) -> re.Pattern[str]:
    """Whole words only, or a member named "e" could wreck everything that others have written."""
    words = r"\s+".join(map(re.escape, name.split())) or str(user)
    return re.compile(rf"(?<!\d){user}(?!\d)|(?<!{_SPACED_LETTER}){words}(?!{_SPACED_LETTER})", re.IGNORECASE)


async def clear_reasons(tx: Transaction, server: int, account: int, mention: re.Pattern[str]) -> None:
    """A reason about the member goes whole, and any other loses their name."""
    about_them = f"server = ?2 AND {CONCERNING}"
    await tx.run(f"DELETE FROM corrections WHERE confirmed IS NULL AND {about_them}", (account, server))
    await tx.run(f"UPDATE corrections SET note = NULL WHERE {about_them}", (account, server))
    for number, note in await tx.all("SELECT id, note FROM corrections WHERE server = ?", (server,)):
        if note and mention.search(note):
            await tx.run("UPDATE corrections SET note = ? WHERE id = ?", (mention.sub("…", note), number))
    await scrubbing.call_for(tx, "corrections")


async def clear_battlefields(tx: Transaction, account: int, mention: re.Pattern[str]) -> None:
    """The member's battlefields go, unless they let someone else play on them.

    Their name comes out only of those that they could change, or anyone could rename another's units by
    taking a unit's name and asking to be erased.
    """
    if await tx.all(
        "DELETE FROM battlefields WHERE maker = ?1"
        " AND channel NOT IN (SELECT channel FROM battlefield_editors WHERE maker = ?1) RETURNING 1",
        (account,),
    ):
        await scrubbing.call_for(tx, "battlefields")
    aliases: dict[str, str] = {}

    def anonymous(fields: dict[str, object]) -> dict[str, object]:
        for field in _TYPED_FIELDS:
            if isinstance(text := fields.get(field), str) and mention.search(text):
                fields[field] = aliases.setdefault(text.casefold(), f"anon {account}-{len(aliases) + 1}")
        return fields

    for version, scene in await tx.all(
        "SELECT version, scene FROM battlefields WHERE scene IS NOT NULL AND (maker = ?1"
        " OR (maker, channel) IN (SELECT maker, channel FROM battlefield_editors WHERE editor = ?1))",
        (account,),
    ):
        if (renamed := json.loads(scene, object_hook=anonymous)) != json.loads(scene):
            stored = json.dumps(renamed, ensure_ascii=False)
            await tx.run("UPDATE battlefields SET scene = ? WHERE version = ?", (stored, version))
            await scrubbing.call_for(tx, "battlefields")
    await tx.run("DELETE FROM battlefield_editors WHERE editor = ?", (account,))


async def clear_sight_forms(tx: Transaction, server: int, mention: re.Pattern[str]) -> None:
    for number, form in await tx.all("SELECT id, form FROM sight_forms WHERE server = ?", (server,)):
        if _is_in(json.loads(form), mention):
            await tx.run("DELETE FROM sight_forms WHERE id = ?", (number,))
            await scrubbing.call_for(tx, "sight_forms")


def _is_in(value: object, mention: re.Pattern[str]) -> bool:
    if isinstance(value, dict | list):
        return any(_is_in(part, mention) for part in (value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and bool(mention.search(value))
