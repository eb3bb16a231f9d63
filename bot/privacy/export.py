"""All that is kept about one person, ready to be written as JSON."""

import json
from datetime import UTC, datetime

from sqlalchemy import func, select

from bot.db.operations import Reader, read, unindexed
from bot.db.schema import BATTLEFIELDS, CHECKS, EDITORS, MEMBERS, PREVIEWS, SEATS, TABLES
from bot.economy import corrections, history, ledger
from bot.economy.corrections import Correction
from bot.members import accounts, tombstones
from bot.members.calendar import DAY
from bot.privacy import holdings

_Fields = dict[str, object]


@read
def export(reader: Reader, user: int, server: int | None) -> list[_Fields]:
    """For one server, or for each that holds anything. It gives nobody else's id."""
    return [
        # Ids are strings, as in Discord's own JSON: many readers round numbers this long.
        {"server": str(each), "user": str(user)}
        | _account(reader, each, user)
        | _typed(reader, each, user)
        | {"texts_that_hold_your_id": len(mentions)}
        for each, mentions in holdings.find(reader, user, server).items()
    ]


def _account(reader: Reader, server: int, user: int) -> _Fields:
    member = reader.one(select(MEMBERS).filter_by(server=server, user=user))
    if member is None:
        return {}
    account = member.account
    seats = select(SEATS, *TABLES.c["channel", "phase"]).join(TABLES).where(SEATS.c.account == account)
    return {
        "name": member.name,
        "auto_roll": member.auto_roll,
        "frozen": member.frozen,
        "erasure_requested": member.erasing,
        "last_daily": _moment(member.claimed * DAY or None),
        "beans": vars(ledger.balance(reader, account)),
        "entries": [
            {"entry": e.id, "at": _moment(e.at), "beans": e.beans, "reason": e.reason, "table": e.table_id}
            for e in history.entries(reader, account)
        ],
        "tables": [
            {"table": seat.table_id, "channel": str(seat.channel), "phase": seat.phase, "won": seat.won}
            | {"captures": seat.captures, "beans": seat.beans, "ended": _moment(seat.ended)}
            for seat in reader.all(seats.order_by(SEATS.c.table_id.desc()))
        ],
        "corrections_received": list(map(_correction, corrections.concerning(reader, server, account))),
        "corrections_made": list(map(_correction, corrections.made_by(reader, server, account))),
    }


def _typed(reader: Reader, server: int, user: int) -> _Fields:
    account = accounts.account_of(reader, server, user)
    own, others = BATTLEFIELDS.c, BATTLEFIELDS.alias()
    newest = select(func.max(others.c.version)).filter_by(server=own.server, channel=own.channel)
    made = select(own.channel, own.scene, own.version == newest.scalar_subquery()).where(own.maker == account)
    rows = reader.all(made.where(own.scene.is_not(None)).order_by(own.version.desc()))
    scenes = [(is_newest, {"channel": str(at), "scene": json.loads(scene)}) for at, scene, is_newest in rows]
    versions = holdings.names_on_battlefields(reader, server, account)
    named = {text for version, texts in versions if version.maker != account for text in texts}
    copied = {text for _number, text in holdings.names_in_checks(reader, server, account)}
    shared = reader.all(
        select(*EDITORS.c["channel", "name"]).filter_by(maker=account).order_by("channel", "name")
    )
    editable = select(EDITORS.c.channel).filter_by(editor=user, server=server).distinct().order_by("channel")
    checks = select(*CHECKS.c["saved", "die", "form"]).filter_by(author=tombstones.keyed_hash(reader, user))
    previews = select(*PREVIEWS.c["drafted", "action", "beans", "note"]).order_by(PREVIEWS.c.id)
    return {
        "battlefields": [scene for is_newest, scene in scenes if is_newest],
        "earlier_battlefield_versions": [scene for is_newest, scene in scenes if not is_newest],
        "battlefields_shared_with": [{"channel": str(channel), "name": name} for channel, name in shared],
        "may_edit_battlefields_in": list(map(str, reader.column(editable))),
        "names_given_on_others_battlefields": sorted(named),
        "names_copied_into_sight_checks": sorted(copied),
        "sight_checks": [
            {
                "at": _moment(at),
                "die": die,
                "form": {k: v for k, v in json.loads(form).items() if k != "authors"},
            }
            for at, die, form in reader.all(
                checks.where(unindexed(CHECKS.c.server) == server).order_by(CHECKS.c.id)
            )
        ],
        "corrections_previewed": [
            {"at": _moment(at), "action": action, "beans": beans, "reason": note}
            for at, action, beans, note in reader.all(
                previews.where(holdings.previews_of(server, user, account))
            )
        ],
    }


def _correction(made: Correction) -> _Fields:
    return {"at": _moment(made.confirmed), "action": made.action, "beans": made.beans, "reason": made.note}


def _moment(seconds: float | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
