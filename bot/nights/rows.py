"""The rows of game nights, and a night with all that its message needs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import case, select

from bot.db.operations import Reader, Transaction, read, transaction
from bot.db.schema import ENTRANTS, NIGHTS, SEATS, TABLES
from bot.members import accounts
from bot.members.accounts import Member
from bot.nights import scoring
from bot.nights.model import Entrant, Night, NightGame, Placing, Stage, Status
from bot.nights.refusals import NightCause
from bot.refusal import RefusalError
from bot.tables.model import OPEN_PHASES
from bot.tables.storage import rows as table_rows
from bot.tables.storage.results import Away
from bot.text.languages import Language, language

_JSON = TypeAdapter(Night)
IS_OPEN = NIGHTS.c.phase.in_([stage for stage in Stage if stage is not Stage.OVER])


class Posting(NamedTuple):
    """What Discord shows of a night."""

    message: int | None
    shown: int
    failures: int


@dataclass(frozen=True)
class Snapshot:
    night: Night
    version: int
    posting: Posting
    entrants: Mapping[int, Entrant]
    """By account, in the order in which they joined."""
    games: list[NightGame]
    members: Mapping[int, Member]

    @property
    def language(self) -> Language:
        return language(self.night.plan.terms.language)

    @property
    def this_round(self) -> list[NightGame]:
        return [game for game in self.games if game.round == self.night.round]

    @property
    def still_playing(self) -> list[NightGame]:
        return [game for game in self.games if game.is_open]

    @property
    def has_a_scored_round(self) -> bool:
        return self.night.round > (self.night.stage is Stage.ROUND)

    @cached_property
    def standings(self) -> list[scoring.Standing]:
        """A removal takes no points away, or an organiser could steer the prize with it."""
        listed = {*self.having(Status.IN), *(account for game in self.games for account in game.accounts)}
        return scoring.standings([account for account in self.entrants if account in listed], self.games)

    def having(self, *statuses: Status) -> list[int]:
        return [entrant.account for entrant in self.entrants.values() if entrant.status in statuses]

    def open_game_of(self, account: int) -> NightGame | None:
        return next((game for game in self.still_playing if account in game.accounts), None)


def decode(data: str) -> Night:
    return _JSON.validate_json(data)


def load(reader: Reader, night_id: int, server: int | None = None) -> Snapshot:
    """Given a server, other servers' nights do not exist."""
    row = reader.one(select(NIGHTS).filter_by(id=night_id))
    if not row or server not in (None, row.server):
        raise RefusalError(NightCause.NO_SUCH_NIGHT)
    entered = select(ENTRANTS).filter_by(night=night_id).order_by(*ENTRANTS.c["joined", "account"])
    entrants = {
        each.account: Entrant(each.account, Status(each.status), each.joined_in, each.prize)
        for each in reader.all(entered)
    }
    members = accounts.by_account(reader, [row.organiser, *entrants])
    posting = Posting(row.message, row.shown, row.failures)
    return Snapshot(decode(row.data), row.version, posting, entrants, _games(reader, night_id), members)


snapshot = read(load)


def load_open(reader: Reader, night_id: int, server: int) -> Snapshot:
    seen = load(reader, night_id, server)
    if seen.night.stage is Stage.OVER:
        raise RefusalError(NightCause.OVER)
    return seen


def open_in(reader: Reader, server: int) -> list[Night]:
    return list(map(decode, reader.column(select(NIGHTS.c.data).filter_by(server=server).where(IS_OPEN))))


open_nights = read(open_in)


def save(tx: Transaction, night: Night, now: float) -> None:
    table_rows.wake_night(tx, night.id, now)
    tx.run(NIGHTS.update().filter_by(id=night.id), phase=night.stage, data=_JSON.dump_json(night).decode())


def set_status(tx: Transaction, night_id: int, account: int, status: Status, now: float) -> None:
    tx.run(ENTRANTS.update().filter_by(night=night_id, account=account), status=status)
    table_rows.wake_night(tx, night_id, now)


@transaction
def note_posting(tx: Transaction, seen: Snapshot, posting: Posting, wake: float | None) -> float | None:
    """`wake` is dropped if the night has changed since it was seen. Gives the one that stands."""
    kept = case((NIGHTS.c.version == seen.version, wake), else_=NIGHTS.c.wake)
    change = NIGHTS.update().filter_by(id=seen.night.id).values(wake=kept, **posting._asdict())
    stored: float | None = tx.value(change.returning(NIGHTS.c.wake))
    return stored


@read
def due(reader: Reader, now: float) -> tuple[list[tuple[int, int]], float | None]:
    """Each night is given with its server."""
    found, later = table_rows.split_by_wake(reader, select(*NIGHTS.c["id", "server"]), NIGHTS, now)
    return [(night_id, server) for night_id, server in found], later


def _games(reader: Reader, night_id: int) -> list[NightGame]:
    place = case((SEATS.c.ended.is_not(None), SEATS.c.place))
    seats = select(*TABLES.c["id", "round", "channel", "phase"], SEATS.c.account, place, SEATS.c.away)
    found = reader.all(
        seats.join(SEATS).where(TABLES.c.night == night_id).order_by(TABLES.c.id, SEATS.c.account)
    )
    return [
        NightGame(
            table_id,
            round_number,
            channel,
            phase in OPEN_PHASES,
            tuple(Placing(account, place, away and Away(away)) for *_table, account, place, away in placings),
        )
        for (table_id, round_number, channel, phase), placings in groupby(found, lambda row: row[:4])
    ]
