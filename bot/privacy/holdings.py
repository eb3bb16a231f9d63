"""Finding what is held of a person."""

import json
from typing import NamedTuple

from sqlalchemy import ColumnElement, Table, select, union

from bot.battlefields.versions import VERSIONS, Battlefield
from bot.db.operations import Reader, unindexed
from bot.db.schema import BATTLEFIELDS, CHECKS, CORRECTIONS, EDITORS, MEMBERS, PREVIEWS, SERVERS
from bot.economy import corrections
from bot.members import tombstones
from bot.refusal import Cause, RefusalError
from bot.text.languages import N_

TYPED_COLUMNS = {
    CORRECTIONS: ("id", ("note",)),
    PREVIEWS: ("id", ("note",)),
    BATTLEFIELDS: ("channel", ("scene", "authors")),
    CHECKS: ("id", ("form",)),
}
"""For each table that holds what people type: a key, and the columns. An edit copies a battlefield's text."""


class PrivacyCause(Cause):
    NOTHING_HERE = N_("I hold neither your id nor your name for this server.")
    NOTHING_ANYWHERE = N_("I hold neither your id nor your name for any server.")
    NOT_OWN_QUESTION = N_("That question is not yours to answer.")
    ALREADY_ERASING = N_("You have already confirmed an erasure, and that one still stands.")


class Mention(NamedTuple):
    table: Table
    key: int


def mentions(reader: Reader, user: int, server: int | None) -> dict[int, list[Mention]]:
    """Where someone has typed the id, by server. It reads all that was typed, so never in a transaction."""
    found: dict[int, list[Mention]] = {}
    for table, (key, (column, *_copies)) in TYPED_COLUMNS.items():
        query = select(*table.c["server", key]).where(_scope(table.c.server, server)).distinct()
        for each, value in reader.all(query.where(table.c[column].contains(str(user)))):
            found.setdefault(each, []).append(Mention(table, value))
    return found


def find(reader: Reader, user: int, server: int | None) -> dict[int, list[Mention]]:
    """As `mentions`, with every server that has a row of the person's own. Refuses if there is none."""
    rows = {
        MEMBERS.c.server: MEMBERS.c.user == user,
        EDITORS.c.server: EDITORS.c.editor == user,
        PREVIEWS.c.server: _previews_naming(user),
        unindexed(CHECKS.c.server): CHECKS.c.author == tombstones.keyed_hash(reader, user),
    }
    own = reader.column(union(*(select(at).where(_scope(at, server), theirs) for at, theirs in rows.items())))
    found = mentions(reader, user, server)
    if own or found:
        return {each: found.get(each, []) for each in sorted({*own, *found})}
    raise RefusalError(PrivacyCause.NOTHING_HERE if server else PrivacyCause.NOTHING_ANYWHERE)


def names_on_battlefields(reader: Reader, server: int, account: int) -> list[tuple[Battlefield, list[str]]]:
    """Each version that the account made or added to, with the names and sides that it typed there."""
    theirs = (BATTLEFIELDS.c.maker == account) | BATTLEFIELDS.c.authors.contains(str(account))
    query = VERSIONS.filter_by(server=server).where(theirs, BATTLEFIELDS.c.scene.is_not(None))
    found = [Battlefield(*row) for row in reversed(reader.all(query))]
    return [(each, [text for text, by in each.typed_by().items() if by == account]) for each in found]


def names_in_checks(reader: Reader, server: int, account: int) -> list[tuple[int, str]]:
    """The saved checks that copied a name or side of the account's from a battlefield, each with one."""
    query = (
        select(*CHECKS.c["id", "form"]).filter_by(server=server).where(CHECKS.c.form.contains(f'":{account}'))
    )
    authors = {number: json.loads(form).get("authors", {}) for number, form in reader.all(query)}
    return [(number, text) for number in authors for text, by in authors[number].items() if by == account]


def previews_of(server: int, user: int, account: int) -> ColumnElement[bool]:
    """The condition that a preview is by or about this person."""
    about = PREVIEWS.c.name.is_(None) & corrections.touching(account, PREVIEWS)
    return (PREVIEWS.c.server == server) & (_previews_naming(user) | about)


def _previews_naming(user: int) -> ColumnElement[bool]:
    return (PREVIEWS.c.moderator == user) | (PREVIEWS.c.name.is_not(None) & (PREVIEWS.c.subject == user))


def _scope(column: ColumnElement[int], server: int | None) -> ColumnElement[bool]:
    return column.in_(select(SERVERS.c.id)) if server is None else column == server
