"""Erasing what a member typed, what was typed about them, and their id. Others' words are left alone.

Each search goes from the oldest row to the newest, and from where text is typed to where it is copied. So it
also finds the copies that other members make while it runs. Doing any part twice does it once.
"""

import json
import re

from sqlalchemy import Table, func, select

from bot.battlefields import outside, saved_checks
from bot.battlefields.battlefield import TYPED_FIELDS
from bot.db.database import Database
from bot.db.operations import Row, Transaction
from bot.db.paging import matches
from bot.db.schema import BATTLEFIELDS, CHECKS, CORRECTIONS, EDITORS, PREVIEWS, SCENES
from bot.economy import corrections
from bot.members import tombstones
from bot.members.accounts import Member
from bot.privacy import holdings
from bot.privacy.holdings import TYPED_COLUMNS, Hits, within

# Chinese and Japanese put no spaces round a name.
_SPACED_LETTER = r"[^\W_\u2e80-\U0003ffff]"


def holds_name(text: str, name: str) -> bool:
    """As whole words, in any case."""
    words = r"\s+".join(map(re.escape, name.split()))
    return bool(words and re.search(rf"(?i)(?<!{_SPACED_LETTER}){words}(?!{_SPACED_LETTER})", text))


async def clear(database: Database, server: int, user: int, member: Member | None, alias: str) -> None:
    """`alias` takes the place of their id."""
    previews = holdings.previews_of(user, member.account if member else 0)
    async for hits in matches(database, PREVIEWS, within(PREVIEWS, server), previews):
        await database.transaction(Transaction.run, PREVIEWS.delete().where(hits))
    author = await database.read(tombstones.keyed_hash, user)
    await saved_checks.delete_where(database, CHECKS.c.author == author, within(CHECKS, server))
    if member:
        await _clear_reasons(database, server, member.account)
        aliases: dict[str, str] = {}
        async for hits in holdings.battlefields_of(database, server, member.account):
            await database.transaction(_clear_battlefields, hits, member, aliases)
        async for hits in holdings.scenes_copying(database, server, member.account):
            await database.transaction(_clear_copies, server, hits, member)
    for table in TYPED_COLUMNS:
        await _replace_id(database, table, server, user, alias)


async def _clear_reasons(database: Database, server: int, account: int) -> None:
    theirs = (CORRECTIONS.c.moderator == account) | corrections.touching(account)
    wanted = CORRECTIONS.c.note.is_not(None) & theirs
    async for hits in matches(database, CORRECTIONS, within(CORRECTIONS, server), wanted):
        await database.transaction(Transaction.run, CORRECTIONS.update().where(hits), note=None)


def _clear_battlefields(tx: Transaction, hits: Hits, member: Member, aliases: dict[str, str]) -> None:
    """Theirs go, unless shared. On any that stays, what they themselves gave their name to is renamed."""
    account = member.account
    is_shared = select(EDITORS).filter_by(maker=account, channel=BATTLEFIELDS.c.channel).exists()
    tx.run(BATTLEFIELDS.delete().filter_by(maker=account).where(hits, ~is_shared))
    for version in tx.all(select(BATTLEFIELDS).where(hits).order_by(BATTLEFIELDS.c.version)):
        own = {
            text: aliases.setdefault(text.casefold(), f"anon {account}-{len(aliases) + 1}")
            for text in holdings.names_on_battlefield(version, account)
            if holds_name(text, member.name)
        }
        if own:
            _rename(tx, version, own)


def _rename(tx: Transaction, version: Row, names: dict[str, str]) -> None:
    def renamed(piece: dict[str, str]) -> dict[str, str]:
        return piece | {field: names[piece[field]] for field in TYPED_FIELDS if piece.get(field) in names}

    scene = json.loads(version.scene, object_hook=renamed)
    authors = {names.get(text, text): by for text, by in json.loads(version.authors).items()}
    scene, others = (json.dumps(each, ensure_ascii=False) for each in (scene, authors))
    tx.run(BATTLEFIELDS.update().filter_by(version=version.version), scene=scene, authors=others)


def _clear_copies(tx: Transaction, server: int, hits: Hits, member: Member) -> None:
    """Delete each scene that copied what they gave their own name to, and with it the checks about it."""
    outside.take_turn(tx, server)
    for scene in tx.all(select(SCENES).where(hits)):
        if any(holds_name(text, member.name) for text in holdings.names_in_scene(scene, member.account)):
            tx.run(SCENES.delete().filter_by(id=scene.id))


async def _replace_id(database: Database, table: Table, server: int, user: int, alias: str) -> None:
    changes = {column: func.replace(table.c[column], str(user), alias) for column in TYPED_COLUMNS[table]}
    async for hits in matches(database, table, within(table, server), holdings.holding_id(table, user)):
        await database.transaction(Transaction.run, table.update().where(hits).values(changes))
