"""Finding what is held of a person."""

from typing import NamedTuple

from bot.battlefields.versions import Battlefield
from bot.db.operations import Reader
from bot.economy.corrections import CONCERNING
from bot.members import tombstones
from bot.refusal import Cause, RefusalError
from bot.text.languages import N_

PREVIEWS = f"previews WHERE server = ?2 AND (moderator = ?3 OR iif(name IS NULL, {CONCERNING}, subject = ?3))"
"""Those in server `?2` that are by or about user `?3`, whose account is `?1`."""

TYPED_COLUMNS = {
    "corrections": ("id", ("note",)),
    "previews": ("id", ("note",)),
    "battlefields": ("channel", ("scene", "authors")),
    "sight_forms": ("id", ("form",)),
}
"""For each table that holds what people type: a key, and the columns. An edit copies a battlefield's text."""


class PrivacyCause(Cause):
    NOTHING_HERE = N_("I hold neither your id nor your name for this server.")
    NOTHING_ANYWHERE = N_("I hold neither your id nor your name for any server.")
    NOT_OWN_QUESTION = N_("That question is not yours to answer.")
    ALREADY_ERASING = N_("You have already confirmed an erasure, and that one still stands.")


class Mention(NamedTuple):
    table: str
    key: int


def mentions(reader: Reader, user: int, server: int | None) -> dict[int, list[Mention]]:
    """Where someone has typed the id, by server. It reads all that was typed, so never in a transaction."""
    found: dict[int, list[Mention]] = {}
    for table, (key, (column, *_copies)) in TYPED_COLUMNS.items():
        query = f"SELECT DISTINCT server, {key} FROM {table} WHERE {_scope(server)} AND instr({column}, ?)"
        for each, value in reader.all(query, str(user)):
            found.setdefault(each, []).append(Mention(table, value))
    return found


def find(reader: Reader, user: int, server: int | None) -> dict[int, list[Mention]]:
    """As `mentions`, with every server that has a row of the person's own. Refuses if there is none."""
    scope = _scope(server)
    query = f"""SELECT server FROM members WHERE user = ?1 AND {scope}
        UNION SELECT server FROM battlefield_editors WHERE editor = ?1 AND {scope}
        UNION SELECT server FROM previews WHERE (moderator = ?1 OR subject = ?1 AND name NOTNULL) AND {scope}
        UNION SELECT server FROM sight_forms WHERE author = ?2 AND +{scope}"""
    own = reader.column(query, user, tombstones.keyed_hash(reader, user))
    found = mentions(reader, user, server)
    if own or found:
        return {each: found.get(each, []) for each in sorted({*own, *found})}
    raise RefusalError(PrivacyCause.NOTHING_HERE if server else PrivacyCause.NOTHING_ANYWHERE)


def names_on_battlefields(reader: Reader, server: int, account: int) -> list[tuple[Battlefield, list[str]]]:
    """Each version that the account made or added to, with the names and sides that it typed there."""
    query = """SELECT version, maker, scene, authors FROM battlefields WHERE server = ?1 AND scene IS NOT NULL
        AND (maker = ?2 OR authors != '{}' AND ?2 IN (SELECT value FROM json_each(authors)))"""
    found = [Battlefield(*row) for row in reader.all(query, server, account)]
    return [(each, [text for text, by in each.typed_by().items() if by == account]) for each in found]


def names_in_checks(reader: Reader, server: int, account: int) -> list[tuple[int, str]]:
    """The saved checks that copied a name or side of the account's from a battlefield, each with one."""
    query = """SELECT sight_forms.id, key FROM sight_forms, json_each(form, '$.authors')
        WHERE server = ?1 AND instr(form, '":' || ?2) AND value = ?2"""
    return [(number, text) for number, text in reader.all(query, server, account)]


def _scope(server: int | None) -> str:
    return "server IN (SELECT id FROM servers)" if server is None else f"server = {server:d}"
