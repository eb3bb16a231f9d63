"""All that is kept about one person, ready to be written as JSON."""

import json
from datetime import UTC, datetime

from bot.battlefields.versions import Battlefield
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
        | _battlefields(reader, each, user)
        | _typed(reader, each, user)
        | {"texts_that_hold_your_id": len(mentions)}
        for each, mentions in holdings.find(reader, user, server).items()
    ]


def _account(reader: Reader, server: int, user: int) -> _Fields:
    member = reader.one("SELECT * FROM members WHERE server = ? AND user = ?", server, user)
    if member is None:
        return {}
    account = member["account"]
    balance = ledger.balance(reader, account)
    seats = reader.all(
        "SELECT table_id, channel, phase, won, captures, beans, ended"
        " FROM seats JOIN tables ON id = table_id WHERE account = ? ORDER BY table_id DESC",
        account,
    )
    return {
        "name": member["name"],
        "auto_roll": bool(member["auto_roll"]),
        "frozen": bool(member["frozen"]),
        "erasure_requested": bool(member["erasing"]),
        "last_daily": _moment(member["claimed"] * DAY or None),
        "beans": {"free": balance.free, "held": balance.held, "granted": balance.granted},
        "entries": [
            {"entry": e.id, "at": _moment(e.at), "beans": e.beans, "reason": e.reason, "table": e.table_id}
            for e in history.entries(reader, account)
        ],
        "tables": [
            {
                "table": seat["table_id"],
                "channel": str(seat["channel"]),
                "phase": seat["phase"],
                "won": None if seat["won"] is None else bool(seat["won"]),
                "captures": seat["captures"],
                "beans": seat["beans"],
                "ended": _moment(seat["ended"]),
            }
            for seat in seats
        ],
        "corrections_received": list(map(_correction, corrections.concerning(reader, server, account))),
        "corrections_made": list(map(_correction, corrections.made_by(reader, server, account))),
    }


def _battlefields(reader: Reader, server: int, user: int) -> _Fields:
    account = accounts.account_of(reader, server, user)
    made = reader.all(
        "SELECT channel, scene, version = (SELECT max(version) FROM battlefields"
        " WHERE server = own.server AND channel = own.channel) AS is_newest"
        " FROM battlefields AS own WHERE maker = ? AND scene IS NOT NULL ORDER BY version DESC",
        account,
    )
    scenes = [(row["is_newest"], {"channel": str(row[0]), "scene": json.loads(row[1])}) for row in made]
    others = reader.all(
        "SELECT channel, version, maker, scene, authors FROM battlefields"
        " WHERE server = ? AND maker != ?2 AND ?2 IN (SELECT value FROM json_each(authors))",
        server,
        account,
    )
    named = {text for row in others for text, by in Battlefield(*row[1:]).typed_by().items() if by == account}
    shared = reader.all("SELECT channel, name FROM battlefield_editors WHERE maker = ?", account)
    editable = "SELECT DISTINCT channel FROM battlefield_editors WHERE editor = ? AND server = ?"
    return {
        "battlefields": [scene for is_newest, scene in scenes if is_newest],
        "earlier_battlefield_versions": [scene for is_newest, scene in scenes if not is_newest],
        "battlefields_shared_with": [{"channel": str(channel), "name": name} for channel, name in shared],
        "may_edit_battlefields_in": list(map(str, reader.column(editable, user, server))),
        "names_given_on_others_battlefields": sorted(named),
    }


def _typed(reader: Reader, server: int, user: int) -> _Fields:
    checks = reader.all(
        "SELECT saved, die, form FROM sight_forms WHERE author = ? AND +server = ?",
        tombstones.keyed_hash(reader, user),
        server,
    )
    previews = reader.all(
        f"SELECT drafted, action, beans, note FROM previews WHERE server = ?2 AND {holdings.OWN_PREVIEWS}",
        user,
        server,
    )
    return {
        "sight_checks": [
            {"at": _moment(at), "die": die, "form": json.loads(form)} for at, die, form in checks
        ],
        "corrections_previewed": [
            {"at": _moment(at), "action": action, "beans": beans, "reason": note}
            for at, action, beans, note in previews
        ],
    }


def _correction(made: Correction) -> _Fields:
    return {"at": _moment(made.confirmed), "action": made.action, "beans": made.beans, "reason": made.note}


def _moment(seconds: float | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
