"""All that is kept about one person, ready to be written as JSON."""

import json
from datetime import UTC, datetime

from bot.db.operations import Reader, read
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
    member = reader.one("SELECT * FROM members WHERE server = ? AND user = ?", server, user)
    if member is None:
        return {}
    account = member["account"]
    seats = """SELECT table_id AS "table", CAST(channel AS TEXT) AS channel, phase, won, captures, beans,
        ended FROM seats JOIN tables ON id = table_id WHERE account = ? ORDER BY table_id DESC"""
    return {
        "name": member["name"],
        "auto_roll": bool(member["auto_roll"]),
        "frozen": bool(member["frozen"]),
        "erasure_requested": bool(member["erasing"]),
        "last_daily": _moment(member["claimed"] * DAY or None),
        "beans": vars(ledger.balance(reader, account)),
        "entries": [
            {"entry": e.id, "at": _moment(e.at), "beans": e.beans, "reason": e.reason, "table": e.table_id}
            for e in history.entries(reader, account)
        ],
        "tables": [
            seat | {"won": _flag(seat["won"]), "ended": _moment(seat["ended"])}
            for seat in map(dict, reader.all(seats, account))
        ],
        "corrections_received": list(map(_correction, corrections.concerning(reader, server, account))),
        "corrections_made": list(map(_correction, corrections.made_by(reader, server, account))),
    }


def _typed(reader: Reader, server: int, user: int) -> _Fields:
    account = accounts.account_of(reader, server, user)
    made = """SELECT channel, scene, version = (SELECT max(version) FROM battlefields
            WHERE server = own.server AND channel = own.channel)
        FROM battlefields AS own WHERE maker = ? AND scene IS NOT NULL ORDER BY version DESC"""
    rows = reader.all(made, account)
    scenes = [(is_newest, {"channel": str(at), "scene": json.loads(scene)}) for at, scene, is_newest in rows]
    versions = holdings.names_on_battlefields(reader, server, account)
    named = {text for version, texts in versions if version.maker != account for text in texts}
    copied = {text for _number, text in holdings.names_in_checks(reader, server, account)}
    shared = reader.all("SELECT channel, name FROM battlefield_editors WHERE maker = ?", account)
    editable = "SELECT DISTINCT channel FROM battlefield_editors WHERE editor = ? AND server = ?"
    checks = """SELECT saved, die, json_remove(form, '$.authors') FROM sight_forms
        WHERE author = ? AND +server = ?"""
    previews = f"SELECT drafted, action, beans, note FROM {holdings.PREVIEWS}"
    return {
        "battlefields": [scene for is_newest, scene in scenes if is_newest],
        "earlier_battlefield_versions": [scene for is_newest, scene in scenes if not is_newest],
        "battlefields_shared_with": [{"channel": str(channel), "name": name} for channel, name in shared],
        "may_edit_battlefields_in": list(map(str, reader.column(editable, user, server))),
        "names_given_on_others_battlefields": sorted(named),
        "names_copied_into_sight_checks": sorted(copied),
        "sight_checks": [
            {"at": _moment(at), "die": die, "form": json.loads(form)}
            for at, die, form in reader.all(checks, tombstones.keyed_hash(reader, user), server)
        ],
        "corrections_previewed": [
            {"at": _moment(at), "action": action, "beans": beans, "reason": note}
            for at, action, beans, note in reader.all(previews, account, server, user)
        ],
    }


def _correction(made: Correction) -> _Fields:
    return {"at": _moment(made.confirmed), "action": made.action, "beans": made.beans, "reason": made.note}


def _flag(stored: int | None) -> bool | None:
    return None if stored is None else bool(stored)


def _moment(seconds: float | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
