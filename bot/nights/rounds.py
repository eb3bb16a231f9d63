"""A night's course. Each step is one transaction worked out from the rows, so none is lost or taken twice."""

import random
from dataclasses import replace

from bot.db.operations import Transaction, transaction
from bot.nights import prizes, rows, seating
from bot.nights.model import BREAK_SECONDS, Cancellation, Stage, Status
from bot.nights.rows import Snapshot
from bot.tables.storage.results import Away

_STATUS_AFTER = {Away.ABSENT: Status.ABSENT, Away.QUIT: Status.LEFT}


@transaction
def advance(tx: Transaction, night_id: int, rng: random.Random, now: float) -> Snapshot:
    """Do all that is due, and give the night as it then stands."""
    seen = rows.load(tx, night_id)
    if seen.night.stage is Stage.ROUND:
        _drop_those_away(tx, seen, now)
        if not seen.still_playing:
            _end_round(tx, seen, now)
            seen = rows.load(tx, night_id)
    night = seen.night
    if night.is_overdue(now) and len(players := seating.ready_players(tx, seen, now)) >= night.players_needed:
        start_round(tx, seen, players, rng, now)
    elif night.is_between_rounds and now >= night.lapses:
        close(tx, seen, now, None if night.round else Cancellation.NEVER_STARTED)
    return rows.load(tx, night_id)


def start_round(tx: Transaction, seen: Snapshot, players: list[int], rng: random.Random, now: float) -> None:
    seating.seat(tx, seen, players, rng, now)
    rows.save(tx, replace(seen.night, stage=Stage.ROUND, round=seen.night.round + 1, is_paused=False), now)


def close(tx: Transaction, seen: Snapshot, now: float, cancellation: Cancellation | None = None) -> None:
    """A cancelled night's games go on as ordinary ones."""
    prizes.settle(tx, seen, now, pay=cancellation is None)
    rows.save(tx, replace(seen.night, stage=Stage.OVER, waits_since=now, cancellation=cancellation), now)


@transaction
def give_up(tx: Transaction, night_id: int, now: float) -> None:
    """For a night whose channel is gone for good."""
    if (seen := rows.load(tx, night_id)).night.stage is not Stage.OVER:
        close(tx, seen, now, Cancellation.UNREACHABLE)


def _drop_those_away(tx: Transaction, seen: Snapshot, now: float) -> None:
    """Unless they have pressed Join since their game began."""
    for game in seen.this_round:
        for account, _place, away in game.placings:
            entrant = seen.entrants[account]
            if away in _STATUS_AFTER and entrant.status is Status.IN and entrant.joined_in < game.round:
                rows.set_status(tx, seen.night.id, account, _STATUS_AFTER[away], now)


def _end_round(tx: Transaction, seen: Snapshot, now: float) -> None:
    night = seen.night
    if night.has_rounds_to_come:
        starts = now if night.is_hurried else now + BREAK_SECONDS
        rows.save(
            tx, replace(night, stage=Stage.BREAK, waits_since=now, starts=starts, is_hurried=False), now
        )
    else:
        close(tx, seen, now)
