"""Erasing what a member typed, what was typed about them, and their id. Others' words are left alone."""

import json
import re
import secrets

from bot.battlefields.versions import TYPED_FIELDS, Battlefield
from bot.db import scrubbing
from bot.db.operations import Transaction
from bot.economy.corrections import CONCERNING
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
    query = f"UPDATE corrections SET note = NULL WHERE server = ?2 AND (moderator = ?1 OR {CONCERNING})"
    if tx.run(query, account, server):
        scrubbing.call_for(tx, "corrections")


def clear_battlefields(tx: Transaction, server: int, member: Member) -> None:
    """Theirs go, unless shared. On any that stays, what they themselves gave their name to is renamed."""
    account = member.account
    shared = "SELECT channel FROM battlefield_editors WHERE maker = ?1"
    changed = tx.run(f"DELETE FROM battlefields WHERE maker = ?1 AND channel NOT IN ({shared})", account)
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
        scrubbing.call_for(tx, "battlefields")


def clear_checks(tx: Transaction, server: int, user: int, member: Member | None) -> None:
    """Theirs go, and so does another's that copied from a battlefield what they gave their own name to."""
    digest = tombstones.keyed_hash(tx, user)
    deleted = tx.run("DELETE FROM sight_forms WHERE author = ? AND +server = ?", digest, server)
    if member:
        for number, text in holdings.names_in_checks(tx, server, member.account):
            if holds_name(text, member.name):
                deleted += tx.run("DELETE FROM sight_forms WHERE id = ?", number)
    if deleted:
        scrubbing.call_for(tx, "sight_forms")


def _rename(tx: Transaction, battlefield: Battlefield, names: dict[str, str]) -> int:
    def renamed(piece: dict[str, str]) -> dict[str, str]:
        return piece | {field: names[piece[field]] for field in TYPED_FIELDS if piece.get(field) in names}

    scene = json.loads(battlefield.existing_scene, object_hook=renamed)
    authors = {names.get(text, text): by for text, by in json.loads(battlefield.authors).items()}
    stored = (json.dumps(each, ensure_ascii=False) for each in (scene, authors))
    query = "UPDATE battlefields SET scene = ?, authors = ? WHERE version = ?"
    return tx.run(query, *stored, battlefield.version)


def clear_mentions(tx: Transaction, server: int, user: int, mentions: list[Mention]) -> None:
    # Unlike any other erased member's, so that two units named by id do not become one.
    alias = f"anon-{secrets.token_hex(3)}"
    for table, value in mentions:
        key, columns = TYPED_COLUMNS[table]
        changes = ", ".join(f"{column} = replace({column}, ?1, ?2)" for column in columns)
        query = f"UPDATE {table} SET {changes} WHERE server = ?3 AND {key} = ?4"
        tx.run(query, str(user), alias, server, value)
        scrubbing.call_for(tx, table)
