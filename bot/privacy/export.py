"""All that is kept about one person, with each list read in batches as it is written out."""

import json
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import TypeAlias

from sqlalchemy import ColumnElement, Table, func, select, union_all

from bot.battlefields import editions, versions
from bot.db.database import Database
from bot.db.operations import Reader, Row, read, unindexed
from bot.db.paging import batch_size, batches, matches
from bot.db.schema import (
    ACCOUNTS,
    ANNOUNCEMENTS,
    BATTLEFIELDS,
    CHECKS,
    CORRECTIONS,
    EDITORS,
    ENTRANTS,
    ERASURES,
    MEMBERS,
    NIGHTS,
    PREVIEWS,
    RATINGS,
    SCENES,
    SEATS,
    TABLES,
    TRANSFERS,
)
from bot.economy import corrections, gifts, ledger
from bot.members import tombstones
from bot.members.calendar import DAY
from bot.members.servers import OUTSIDE
from bot.nights import entry as night_entry
from bot.nights import rows as night_rows
from bot.privacy import holdings
from bot.privacy.holdings import Hits, within
from bot.tables.storage.rows import lobbies_naming

Fields: TypeAlias = dict[str, object]
"""A value is ready to be written as JSON, or is `Items`."""
Items: TypeAlias = AsyncIterator[list[object]]
"""A list, a part at a time. No part is empty."""


async def export(database: Database, user: int, server: int | None) -> AsyncIterator[Fields]:
    """For one server, or for each that holds anything, whichever process owns it. It has nobody else's id."""
    erased = await holdings.with_tombstones(database, user, server)
    for each, mentions in (await holdings.find(database, user, server, also=erased)).items():
        fields, account, newest_entry = await _own_row(database, each, user)
        # Ids are strings, as in Discord's own JSON: many readers round numbers this long.
        yield (
            {"server": None if each == OUTSIDE else str(each), "user": str(user)}
            | fields
            | (_history(database, each, account, newest_entry) if account else {})
            | await _lobbies(database, each, user)
            | await _typed(database, each, user, account)
            | {"texts_that_hold_your_id": mentions}
        )


@read
def _own_row(reader: Reader, server: int, user: int) -> tuple[Fields, int, int]:
    """With their account, or 0, and the newest entry of that moment, so that theirs add up to their beans."""
    member = reader.one(select(MEMBERS).filter_by(server=server, user=user))
    is_erasing = reader.has(ERASURES, server=server, user=user)
    if member is None:
        return _tombstone(reader, server, user) | ({"erasure_requested": True} if is_erasing else {}), 0, 0
    fields: Fields = {
        "name": member.name,
        "username": member.username,
        "auto_roll": member.auto_roll,
        "frozen": member.frozen,
        "erasure_requested": is_erasing,
        "last_daily": _day(member.claimed),
        "last_daily_until": _moment(member.claimed_until or None),
        "beans": vars(ledger.balance(reader, member.account)),
        "rating": _rating(reader.one(select(RATINGS).filter_by(account=member.account))),
    }
    if bars := night_entry.barred_from(reader, server, user):
        fields["nights_that_you_may_not_join"] = bars
    fields |= _last_used(reader.value(select(ACCOUNTS.c.used).filter_by(id=member.account)))
    return fields, member.account, reader.value(select(func.max(TRANSFERS.c.id))) or 0


def _tombstone(reader: Reader, server: int, user: int) -> Fields:
    past = tombstones.find(reader, server, user)
    if past is None:
        return {}
    kept = {
        "had_starting_beans": past.granted and server != OUTSIDE,
        "frozen": past.frozen,
        "last_daily": _day(past.claimed),
        "last_daily_until": _moment(past.claimed_until or None),
        "last_rated_game": _day(past.rated),
        "rating_below_a_new_members": past.deficit,
        "nights_that_you_may_not_join": night_entry.barred_from(reader, server, user),
    }
    return {"kept_after_erasure": kept}


@read
def _lobbies(reader: Reader, server: int, user: int) -> Fields:
    lobbies = [
        {
            "table": table.id,
            "invited": user in table.invited,
            "seat_kept_for": (seat := table.seat_kept_for(user)) and seat.kept_for and seat.kept_for.name,
            "times_removed": table.removed.count(user),
        }
        for table in lobbies_naming(reader, server, user)
    ]
    return {"lobbies_that_name_you": lobbies}


def _history(database: Database, server: int, account: int, newest_entry: int) -> Fields:
    entry, newest_first = TRANSFERS.c, partial(batches, database, descending=True)
    shown = entry["id", "at", "reason", "table_id"]
    sides = union_all(
        select(*shown, entry.amount.label("beans")).filter_by(target=account),
        select(*shown, -entry.amount).filter_by(source=account),
    ).subquery()
    entries = select(sides).where(sides.c.id <= newest_entry)
    seats = (
        select(SEATS, *TABLES.c["channel", "phase", "night"]).join(TABLES).where(SEATS.c.account == account)
    )
    entered, organised = (
        select(ENTRANTS).filter_by(account=account),
        select(NIGHTS).filter_by(organiser=account),
    )

    announced = select(ANNOUNCEMENTS).where(gifts.announced_for(account))

    def corrected(which: ColumnElement[bool]) -> Items:
        found = matches(database, CORRECTIONS, within(CORRECTIONS, server), which, descending=True)
        return _items(_rows(database, CORRECTIONS, found, descending=True), _correction)

    return {
        "entries": _items(newest_first(entries, sides.c.id), _entry),
        "gifts_announced": _items(newest_first(announced, ANNOUNCEMENTS.c.transfer), _announcement),
        "tables": _items(newest_first(seats, SEATS.c.table_id), _seat),
        "nights_entered": _items(newest_first(entered, ENTRANTS.c.night), _entrant),
        "nights_organised": _items(newest_first(organised, NIGHTS.c.id, size=batch_size(NIGHTS)), _night),
        "corrections_received": corrected(corrections.touching(account)),
        "corrections_made": corrected(CORRECTIONS.c.moderator == account),
    }


async def _typed(database: Database, server: int, user: int, account: int) -> Fields:
    editor = EDITORS.c
    shared = select(*editor["channel", "name", "editor"]).filter_by(maker=account)
    editable = (
        select(editor.channel).filter_by(editor=user).where(unindexed(editor.server) == server).distinct()
    )
    checks = select(CHECKS).filter_by(author=await database.read(tombstones.keyed_hash, user), server=server)
    scenes = select(SCENES).where(SCENES.c.id.in_(checks.with_only_columns(CHECKS.c.scene)))
    previews = matches(database, PREVIEWS, within(PREVIEWS, server), holdings.previews_of(user, account))

    def on_others(version: Row) -> list[str]:
        return [] if version.maker == account else holdings.names_on_battlefield(version, account)

    named, copied = [], []
    if account:
        edited = _rows(database, BATTLEFIELDS, holdings.battlefields_of(database, server, account))
        copies = _rows(database, SCENES, holdings.scenes_copying(database, server, account))
        named = await _distinct(edited, on_others)
        copied = await _distinct(copies, lambda scene: holdings.names_in_scene(scene, account))
    return {
        "kings_of_war_edition": await database.read(editions.chosen, server, user),
        "battlefields": _battlefields(database, account, newest=True),
        "earlier_battlefield_versions": _battlefields(database, account, newest=False),
        "battlefields_shared_with": _items(
            batches(database, shared, *shared.selected_columns),
            lambda row: {"channel": str(row.channel), "name": row.name},
        ),
        "may_edit_battlefields_in": _items(
            batches(database, editable, editor.channel), lambda row: str(row.channel)
        ),
        "names_given_on_others_battlefields": named,
        "names_copied_into_sight_checks": copied,
        "sight_checks": _items(batches(database, checks, CHECKS.c.id, size=batch_size(CHECKS)), _check),
        "sight_check_scenes": _items(batches(database, scenes, SCENES.c.id, size=batch_size(SCENES)), _scene),
        "corrections_previewed": _items(_rows(database, PREVIEWS, previews), _preview),
    }


def _battlefields(database: Database, account: int, *, newest: bool) -> Items:
    own = BATTLEFIELDS.c
    wanted = own.scene.is_not(None) & (versions.is_newest() if newest else ~versions.is_newest())
    found = matches(database, BATTLEFIELDS, own.maker == account, wanted, descending=True)
    return _items(
        _rows(database, BATTLEFIELDS, found, descending=True),
        lambda row: {"channel": str(row.channel), "scene": json.loads(row.scene)} | _last_used(row.used),
    )


async def _rows(
    database: Database, table: Table, found: AsyncIterator[Hits], *, descending: bool = False
) -> AsyncIterator[Sequence[Row]]:
    (key,) = table.primary_key
    async for hits in found:
        yield await database.read(
            Reader.all, select(table).where(hits).order_by(key.desc() if descending else key)
        )


async def _items(source: AsyncIterator[Sequence[Row]], form: Callable[[Row], object]) -> Items:
    async for rows in source:
        if rows:
            yield list(map(form, rows))


async def _distinct(source: AsyncIterator[Sequence[Row]], names: Callable[[Row], Iterable[str]]) -> list[str]:
    return sorted({name async for rows in source for row in rows for name in names(row)})


def _entry(row: Row) -> Fields:
    number, at, reason, table, beans = row
    return {"entry": number, "at": _moment(at), "beans": beans, "reason": reason, "table": table}


def _announcement(row: Row) -> Fields:
    return {"entry": row.transfer, "channel": str(row.channel), "message": str(row.message)}


def _seat(seat: Row) -> Fields:
    place = {"table": seat.table_id, "channel": str(seat.channel), "phase": seat.phase}
    return place | {
        "won": seat.won,
        "captures": seat.captures,
        "beans": seat.beans,
        "ended": _moment(seat.ended),
        "place": seat.place,
        "away": seat.away,
        "night": seat.night,
        "rated_on": _day(seat.day),
        "rating": seat.mu and {name: getattr(seat, name) for name in ("mu", "mu_change", "sigma_change")},
    }


def _rating(row: Row | None) -> Fields | None:
    if row is None:
        return None
    skill = {"games": row.games, "mu": row.mu, "sigma": row.sigma}
    return skill | {"barred_on": _day(row.barred_on), "began_below_a_new_members": row.deficit}


def _entrant(row: Row) -> Fields:
    entered = {"night": row.night, "joined": _moment(row.joined), "status": row.status}
    return entered | {"prize": row.prize, "had_left_the_server": row.left_server}


def _night(row: Row) -> Fields:
    plan = night_rows.decode(row.data).plan
    place = {"night": row.id, "channel": str(row.channel), "phase": row.phase}
    return place | {"rounds": plan.rounds, "prize": plan.prize, "prize_from_the_house": plan.is_house_prize}


def _correction(made: Row) -> Fields:
    return {"at": _moment(made.confirmed), "action": made.action, "beans": made.beans, "reason": made.note}


def _preview(shown: Row) -> Fields:
    return {"at": _moment(shown.drafted), "action": shown.action, "beans": shown.beans, "reason": shown.note}


def _check(check: Row) -> Fields:
    dice = {"die": check.die, "cover_die": check.cover_die}
    return {"at": _moment(check.saved), **dice, "scene": check.scene, "form": json.loads(check.form)}


def _scene(scene: Row) -> Fields:
    parts = {name: value for name, value in json.loads(scene.data).items() if name != "authors"}
    return {"scene": scene.id, **parts}


def _last_used(moment: float | None) -> Fields:
    """Only what is kept outside servers has one."""
    return {} if moment is None else {"last_used": _moment(moment)}


def _day(number: int | None) -> str | None:
    return _moment(number * DAY) if number else None


def _moment(seconds: float | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
