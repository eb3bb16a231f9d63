"""Finding where a person's id is held. It reads all that was typed in a server, so never in a transaction."""

from typing import NamedTuple

from bot.db.operations import Reader
from bot.members import tombstones
from bot.refusal import Cause, RefusalError
from bot.text.languages import N_

OWN_PREVIEWS = "(moderator = ?1 OR subject = ?1 AND name IS NOT NULL)"
"""The condition that a preview is by or about user `?1`."""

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
    """Where someone has typed the id, by server."""
    found: dict[int, list[Mention]] = {}
    for table, (key, (column, *_copies)) in TYPED_COLUMNS.items():
        query = f"SELECT DISTINCT server, {key} FROM {table} WHERE {_scope(server)} AND instr({column}, ?)"
        for each, value in reader.all(query, str(user)):
            found.setdefault(each, []).append(Mention(table, value))
    return found


def find(reader: Reader, user: int, server: int | None) -> dict[int, list[Mention]]:
    """As `mentions`, with every server that has a row of the person's own. Refuses if there is none."""
    scope = _scope(server)
    own = reader.column(
        f"SELECT server FROM members WHERE user = ?1 AND {scope}"
        f" UNION SELECT server FROM battlefield_editors WHERE editor = ?1 AND {scope}"
        f" UNION SELECT server FROM previews WHERE {OWN_PREVIEWS} AND {scope}"
        f" UNION SELECT server FROM sight_forms WHERE author = ?2 AND +{scope}",
        user,
        tombstones.keyed_hash(reader, user),
    )
    found = mentions(reader, user, server)
    if own or found:
        return {each: found.get(each, []) for each in sorted({*own, *found})}
    raise RefusalError(PrivacyCause.NOTHING_HERE if server else PrivacyCause.NOTHING_ANYWHERE)


def _scope(server: int | None) -> str:
    return "server IN (SELECT id FROM servers)" if server is None else f"server = {server:d}"
