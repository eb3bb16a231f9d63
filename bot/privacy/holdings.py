"""Finding what is held of a person."""

import json
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from typing import TypeAlias

from sqlalchemy import ColumnElement, Table, select, true, union

from bot.battlefields.battlefield import Battlefield
from bot.db.database import Database
from bot.db.operations import Reader, Row, read
from bot.db.paging import batches, matches
from bot.db.schema import (
    BATTLEFIELDS,
    CHECKS,
    CORRECTIONS,
    EDITIONS,
    EDITORS,
    ERASURES,
    MEMBERS,
    PREVIEWS,
    SCENES,
    SERVERS,
    TABLES,
    TOMBSTONES,
)
from bot.economy import corrections
from bot.members import tombstones
from bot.members.servers import OUTSIDE
from bot.refusal import Cause, RefusalError
from bot.tables.storage import rows as table_rows
from bot.text.languages import N_

Hits: TypeAlias = ColumnElement[bool]
"""The condition that a row is in one batch of those that a search found."""

TYPED_COLUMNS = {
    PREVIEWS: ("note",),
    CORRECTIONS: ("note",),
    BATTLEFIELDS: ("scene", "authors"),
    SCENES: ("data",),
    CHECKS: ("form",),
}
"""What people type. Text is copied only to a later table here, or to a later row of its own."""


class PrivacyCause(Cause):
    NOTHING_HERE = N_("I hold neither your id nor your name for this server.")
    NOTHING_ANYWHERE = N_("I hold neither your id nor your name for any server.")
    NOTHING_OUTSIDE = N_(
        "I hold neither your id nor your name outside my servers. In a DM with me, this covers those too."
    )
    NOT_OWN_QUESTION = N_("That question is not yours to answer.")
    ALREADY_ERASING = N_("You have already confirmed an erasure, and that one still stands.")


async def find(database: Database, user: int, server: int | None, also: Sequence[int] = ()) -> dict[int, int]:
    """Each server that holds anything, with how many of its texts hold the id. Refuses if there is none."""
    own, typed = await with_own_rows(database, user, server), await _count_mentions(database, user, server)
    if found := sorted({*own, *typed, *also}):
        return {each: typed[each] for each in found}
    if server == OUTSIDE:
        raise RefusalError(PrivacyCause.NOTHING_OUTSIDE)
    raise RefusalError(PrivacyCause.NOTHING_HERE if server else PrivacyCause.NOTHING_ANYWHERE)


@read
def with_own_rows(reader: Reader, user: int, server: int | None) -> list[int]:
    """The servers in which the person is found by key, with no search of what was typed."""
    rows = {
        MEMBERS: MEMBERS.c.user == user,
        EDITORS: EDITORS.c.editor == user,
        EDITIONS: EDITIONS.c.user == user,
        ERASURES: ERASURES.c.user == user,
        PREVIEWS: _previews_naming(user),
        TABLES: table_rows.naming(user),
        CHECKS: CHECKS.c.author == tombstones.keyed_hash(reader, user),
    }
    return reader.column(
        union(
            *(select(table.c.server).where(within(table, server), theirs) for table, theirs in rows.items())
        )
    )


async def with_tombstones(database: Database, user: int, server: int | None) -> list[int]:
    """Return the servers in which the person has a tombstone. Its hash differs in each, so each is tried."""
    wanted = (
        select(TOMBSTONES).filter_by(server=SERVERS.c.id).exists()
        if server is None
        else SERVERS.c.id == server
    )
    found = []
    async for rows in batches(database, select(SERVERS.c.id).where(wanted), SERVERS.c.id):
        found += await database.read(tombstones.servers_with_one, user, [row.id for row in rows])
    return found


def within(table: Table, server: int | None) -> ColumnElement[bool]:
    return true() if server is None else table.c.server == server


def holding_id(table: Table, user: int) -> ColumnElement[bool]:
    return table.c[TYPED_COLUMNS[table][0]].contains(str(user))


def battlefields_of(database: Database, server: int, account: int) -> AsyncIterator[Hits]:
    """The versions that the account made or may have added to."""
    theirs = (BATTLEFIELDS.c.maker == account) | BATTLEFIELDS.c.authors.contains(str(account))
    return matches(database, BATTLEFIELDS, within(BATTLEFIELDS, server), theirs)


def names_on_battlefield(version: Row, account: int) -> list[str]:
    """The names and sides that the account typed there."""
    typed = Battlefield(version.version, version.maker, version.scene, version.authors).typed_by()
    return [text for text, by in typed.items() if by == account]


def scenes_copying(database: Database, server: int, account: int) -> AsyncIterator[Hits]:
    """Find the checks' scenes that may have copied a name or side of the account's from a battlefield."""
    return matches(database, SCENES, within(SCENES, server), SCENES.c.data.contains(f'":{account}'))


def names_in_scene(scene: Row, account: int) -> list[str]:
    return [text for text, by in json.loads(scene.data).get("authors", {}).items() if by == account]


def previews_of(user: int, account: int) -> ColumnElement[bool]:
    """The condition that a preview is by or about this person."""
    return _previews_naming(user) | (PREVIEWS.c.name.is_(None) & corrections.touching(account, PREVIEWS))


def _previews_naming(user: int) -> ColumnElement[bool]:
    return (PREVIEWS.c.moderator == user) | (PREVIEWS.c.name.is_not(None) & (PREVIEWS.c.subject == user))


async def _count_mentions(database: Database, user: int, server: int | None) -> Counter[int]:
    """By server. All the versions of a channel's battlefield count as one text."""
    found, channels = Counter[int](), set[Row]()
    for table in TYPED_COLUMNS:
        async for hits in matches(database, table, within(table, server), holding_id(table, user)):
            if table is BATTLEFIELDS:
                places = select(*table.c["server", "channel"]).where(hits)
                channels.update(await database.read(Reader.all, places))
            else:
                found.update(await database.read(Reader.column, select(table.c.server).where(hits)))
    return found + Counter(each for each, _channel in channels)
