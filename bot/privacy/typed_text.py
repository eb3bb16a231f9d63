"""Erasing what a member typed, what was typed about them, and their id. Others' words are left alone."""

import json
import re
import secrets

from sqlalchemy import func, select

from bot.battlefields.versions import TYPED_FIELDS, Battlefield
from bot.db.operations import Transaction, call_for_scrub, unindexed
from bot.db.schema import BATTLEFIELDS, CHECKS, CORRECTIONS, EDITORS
from bot.economy import corrections
from bot.members import tombstones
from bot.members.accounts import Member
from bot.privacy import holdings
from bot.privacy.holdings import TYPED_COLUMNS, Mention

# Chinese and Japanese put no spaces round a name.
_SPACED_LETTER = r"[^\W_\u2e80-\U0003ffff]"


def holds_name(text: str, name: str) -> bool:
    """As whole words, in any case."""
    words = r"\s+".join(map(re.escape, name.split()))
    return bool(words and re.search(rf"(?i)(?<!{_SPACED_LETTER}){words}(?!{_SPACED_LETTER})", text))


def clear_reasons(tx: Transaction, server: int, account: int) -> None:
    theirs = (CORRECTIONS.c.moderator == account) | corrections.touching(account)
    if tx.run(CORRECTIONS.update().filter_by(server=server).where(theirs), note=None):
        call_for_scrub(tx, CORRECTIONS)


def clear_battlefields(tx: Transaction, server: int, member: Member) -> None:
    """Theirs go, unless shared. On any that stays, what they themselves gave their name to is renamed."""
    account = member.account
    shared = select(EDITORS.c.channel).filter_by(maker=account)
    changed = tx.run(
        BATTLEFIELDS.delete().filter_by(maker=account).where(BATTLEFIELDS.c.channel.not_in(shared))
    )
    aliases: dict[str, str] = {}
    for battlefield, texts in holdings.names_on_battlefields(tx, server, account):
        own = {
            text: aliases.setdefault(text.casefold(), f"anon {account}-{len(aliases) + 1}")
            for text in texts
            if holds_name(text, member.name)
        }
        if own:
            changed += _rename(tx, battlefield, own)
    if changed:
        call_for_scrub(tx, BATTLEFIELDS)


def clear_checks(tx: Transaction, server: int, user: int, member: Member | None) -> None:
    """Theirs go, and so does another's that copied from a battlefield what they gave their own name to."""
    digest = tombstones.keyed_hash(tx, user)
    deleted = tx.run(CHECKS.delete().filter_by(author=digest).where(unindexed(CHECKS.c.server) == server))
    if member:
        for number, text in holdings.names_in_checks(tx, server, member.account):
            if holds_name(text, member.name):
                deleted += tx.run(CHECKS.delete().filter_by(id=number))
    if deleted:
        call_for_scrub(tx, CHECKS)


def _rename(tx: Transaction, battlefield: Battlefield, names: dict[str, str]) -> int:
    def renamed(piece: dict[str, str]) -> dict[str, str]:
        return piece | {field: names[piece[field]] for field in TYPED_FIELDS if piece.get(field) in names}

    scene = json.loads(battlefield.existing_scene, object_hook=renamed)
    authors = {names.get(text, text): by for text, by in json.loads(battlefield.authors).items()}
    scene, others = (json.dumps(each, ensure_ascii=False) for each in (scene, authors))
    return tx.run(BATTLEFIELDS.update().filter_by(version=battlefield.version), scene=scene, authors=others)


def clear_mentions(tx: Transaction, server: int, user: int, mentions: list[Mention]) -> None:
    # Unlike any other erased member's, so that two units named by id do not become one.
    alias = f"anon-{secrets.token_hex(3)}"
    for table, value in mentions:
        key, columns = TYPED_COLUMNS[table]
        changes = {column: func.replace(table.c[column], str(user), alias) for column in columns}
        tx.run(table.update().filter_by(server=server, **{key: value}).values(changes))
        call_for_scrub(tx, table)
