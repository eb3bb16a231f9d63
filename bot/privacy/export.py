"""All that is kept about one member, ready to be written as JSON."""

import json
from datetime import UTC, datetime

from bot.db.database import Reader
from bot.economy import corrections, history, ledger
from bot.economy.corrections import Correction
from bot.economy.history import Entry
from bot.members.calendar import DAY


async def of_account(reader: Reader, account: int) -> dict[str, object]:
    (member,) = await reader.all("SELECT * FROM members WHERE account = ?", (account,))
    server, balance = member["server"], await ledger.balance(reader, account)
    seats = await reader.all(
        "SELECT table_id, channel, phase, won, captures, beans, ended"
        " FROM seats JOIN tables ON id = table_id WHERE account = ? ORDER BY table_id DESC",
        (account,),
    )
    made = await reader.all(
        "SELECT channel, scene FROM battlefields AS own WHERE maker = ? AND scene IS NOT NULL AND version ="
        " (SELECT max(version) FROM battlefields WHERE server = own.server AND channel = own.channel)",
        (account,),
    )
    editable = await reader.all(
        "SELECT DISTINCT channel FROM battlefield_editors WHERE editor = ?", (account,)
    )
    return {
        # Ids are strings, as in Discord's own JSON: many readers round numbers this long.
        "server": str(server),
        "user": str(member["user"]),
        "name": member["name"],
        "auto_roll": bool(member["auto_roll"]),
        "frozen": bool(member["frozen"]),
        "erasure_requested": bool(member["erasing"]),
        "last_daily": _moment(member["claimed"] * DAY or None),
        "beans": {"free": balance.free, "held": balance.held, "granted": balance.granted},
        "entries": [_entry(entry) for entry in await history.entries(reader, account)],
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
        "battlefields": [{"channel": str(channel), "scene": json.loads(scene)} for channel, scene in made],
        "may_edit_battlefields_in": [str(row["channel"]) for row in editable],
        "corrections_received": list(map(_correction, await corrections.concerning(reader, server, account))),
        "corrections_made": list(map(_correction, await corrections.made_by(reader, server, account))),
    }


def _entry(entry: Entry) -> dict[str, object]:
    return {
        "entry": entry.id,
        "at": _moment(entry.at),
        "beans": entry.beans,
        "reason": entry.reason,
        "table": entry.table_id,
    }


def _correction(correction: Correction) -> dict[str, object]:
    return {
        "at": _moment(correction.confirmed),
        "action": correction.action,
        "beans": correction.beans,
        "reason": correction.note,
    }


def _moment(seconds: float | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
