"""What an organiser does: opening a night, and steering it."""

import random
from dataclasses import dataclass, replace

from bot.db.operations import Reader, Transaction, read, transaction
from bot.db.schema import NIGHTS
from bot.economy import grants
from bot.members import accounts, servers
from bot.members.accounts import Visitor
from bot.nights import entry, prizes, rounds, rows, seating
from bot.nights.model import BREAK_SECONDS, Cancellation, Night, Plan, Stage, Status
from bot.nights.refusals import NightCause
from bot.nights.rows import Snapshot
from bot.refusal import RefusalError
from bot.tables.refusals import TableCause
from bot.text.quoting import plain

MOST_IN_A_SERVER = 5


@dataclass(frozen=True)
class Asker:
    visitor: Visitor
    manages_events: bool = False
    """Or the server."""
    manages_server: bool = False


@transaction
def open_night(
    tx: Transaction, asker: Asker, channel: int, plan: Plan, starts: float | None, now: float
) -> int:
    server = asker.visitor.server
    if not (asker.manages_events or servers.settings(tx, server).open_nights):
        raise RefusalError(NightCause.MAY_NOT_OPEN)
    if plan.prize and plan.is_house_prize and not asker.manages_server:
        raise RefusalError(NightCause.HOUSE_NEEDS_A_MANAGER)
    organiser, others = grants.enrol(tx, asker.visitor, now), rows.open_in(tx, server)
    if organiser.erasing:
        raise RefusalError(TableCause.BEING_ERASED)
    if any(other.channel == channel for other in others):
        raise RefusalError(NightCause.ONE_IN_A_CHANNEL)
    if len(others) >= MOST_IN_A_SERVER:
        raise RefusalError(NightCause.TOO_MANY_IN_THE_SERVER, most=MOST_IN_A_SERVER)
    for other in others:
        if other.organiser == organiser.account and not asker.manages_events:
            raise RefusalError(NightCause.ALREADY_ORGANISING, channel=f"<#{other.channel}>")
    number = tx.insert(NIGHTS, server=server, channel=channel, organiser=organiser.account, phase="", data="")
    night = Night(number, server, channel, organiser.account, plan, now, starts)
    rows.save(tx, night, now)
    prizes.hold(tx, night, now)
    return number


def _load(reader: Reader, night_id: int, asker: Asker) -> Snapshot:
    visitor = asker.visitor
    seen = rows.load_open(reader, night_id, visitor.server)
    if (
        not asker.manages_events
        and accounts.account_of(reader, visitor.server, visitor.user) != seen.night.organiser
    ):
        raise RefusalError(NightCause.MAY_NOT_RUN)
    return seen


load_to_run = read(_load)


@transaction
def start(tx: Transaction, night_id: int, asker: Asker, number: int, rng: random.Random, now: float) -> None:
    """Start this round now. If the one before is still being played, the computer finishes its games."""
    seen = _load(tx, night_id, asker)
    night = seen.night
    if number != night.round + 1 or not night.has_rounds_to_come:
        raise RefusalError(NightCause.STALE)
    if night.stage is Stage.ROUND:
        return rows.save(tx, replace(night, is_hurried=True, is_paused=False), now)
    if len(players := seating.ready_players(tx, seen, now)) < night.players_needed:
        raise RefusalError(NightCause.TOO_FEW, needed=night.players_needed, count=len(players))
    return rounds.start_round(tx, seen, players, rng, now)


@transaction
def pause(tx: Transaction, night_id: int, asker: Asker, is_paused: bool, now: float) -> None:
    """No round starts while it is paused. Games under way go on."""
    night = _load(tx, night_id, asker).night
    if night.is_paused == is_paused:
        return
    starts = night.starts if is_paused else night.starts and max(night.starts, now + BREAK_SECONDS)
    rows.save(tx, replace(night, is_paused=is_paused, waits_since=now, starts=starts), now)


@transaction
def end(tx: Transaction, night_id: int, asker: Asker, now: float) -> None:
    """With a podium and the prize, once the computer has finished any games under way."""
    seen = _load(tx, night_id, asker)
    if seen.night.stage is Stage.ROUND:
        rows.save(tx, replace(seen.night, ends_early=True, is_hurried=True), now)
    else:
        rounds.close(tx, seen, now, None if seen.night.round else Cancellation.ORGANISER)


@transaction
def cancel(tx: Transaction, night_id: int, asker: Asker, now: float) -> None:
    """An organiser may not take a prize back on seeing who leads."""
    seen = _load(tx, night_id, asker)
    if not may_cancel(seen, asker):
        raise RefusalError(NightCause.TOO_LATE_TO_CANCEL)
    rounds.close(tx, seen, now, Cancellation.ORGANISER)


def may_cancel(seen: Snapshot, asker: Asker) -> bool:
    return asker.manages_server or not seen.has_a_scored_round


@read
def find_entrant(reader: Reader, night_id: int, asker: Asker, player: Visitor) -> tuple[Snapshot, int]:
    seen, account = _load(reader, night_id, asker), accounts.account_of(reader, player.server, player.user)
    if account not in seen.entrants:
        raise RefusalError(NightCause.NOT_AN_ENTRANT, name=plain(player.name))
    return seen, account


@transaction
def remove(tx: Transaction, night_id: int, asker: Asker, account: int, now: float) -> Snapshot:
    """From the rounds to come. Gives the night as it was."""
    seen = _load(tx, night_id, asker)
    if account not in seen.entrants or account not in seen.members:
        raise RefusalError(NightCause.STALE)
    rows.set_status(tx, night_id, account, Status.REMOVED, now)
    return seen


@transaction
def readmit(tx: Transaction, night_id: int, asker: Asker, account: int, now: float) -> None:
    """They may press Join again."""
    seen = _load(tx, night_id, asker)
    if account not in seen.having(Status.REMOVED):
        raise RefusalError(NightCause.STALE)
    entry.withdraw(tx, seen, account, now)
