"""Changes to a lobby. Each takes a table and the account that asks, and gives the table afterwards."""

import random
from collections.abc import Container
from dataclasses import replace

from bot.games.flying import MULTIPLIERS, Pilot, Rules, commitment, deal_colours, new_game
from bot.refusal import RefusalError
from bot.tables.model import Autopilot, Closure, Game, Phase, Seat, Table, Terms
from bot.tables.refusals import TableCause

TEAMS = (0, 1)


def join(table: Table, account: int, team: int | None = None) -> Table:
    """Take a seat, or change to the given team."""
    _check_lobby(table)
    seat = table.seat_of(account)
    if seat is None:
        return _new_terms(_add(table, Seat(account), team), account)
    if team in (None, seat.team):
        raise RefusalError(TableCause.ALREADY_SEATED)
    return _new_terms(table.with_seat(seat, replace(seat, team=_team_for(table, team))), account)


def leave(table: Table, account: int) -> Table:
    table = _without(table, _own_seat(table, account))
    if not table.accounts:
        return replace(table, phase=Phase.CLOSED, closure=Closure.EMPTY)
    return _new_terms(table, account)


def choose_multiplier(table: Table, account: int, multiplier: int) -> Table:
    seat = _own_seat(table, account)
    if multiplier not in MULTIPLIERS:
        raise RefusalError(TableCause.STALE)
    if multiplier == seat.multiplier:
        return table
    return _new_terms(table.with_seat(seat, replace(seat, multiplier=multiplier)), account)


def add_computer(table: Table, account: int, pilot: Pilot, team: int | None = None) -> Table:
    _own_seat(table, account)
    return _new_terms(_add(table, Seat(pilot=pilot, ready=True), team), account)


def remove_computer(table: Table, account: int, pilot: Pilot, team: int) -> Table:
    _own_seat(table, account)
    for seat in reversed(table.seats):
        if (seat.pilot, seat.team) == (pilot, team):
            return _new_terms(_without(table, seat), account)
    raise RefusalError(TableCause.STALE)


def ready(table: Table, account: int, terms_version: int) -> Table:
    seat = _own_seat(table, account)
    if terms_version != table.terms_version:
        raise RefusalError(TableCause.TERMS_CHANGED)
    # Once all are ready, pressing again retries a start that lacked beans.
    if seat.ready and not can_start(table):
        raise RefusalError(TableCause.ALREADY_READY)
    return table.with_seat(seat, replace(seat, ready=True))


def ready_again(table: Table, account: int, old_seat: Seat) -> Table:
    """Rematch, pressed on the finished game: ready on its terms, or back in a seat that was given up."""
    if table.phase is Phase.LOBBY and table.seat_of(account) is None:
        seat = Seat(account, multiplier=old_seat.multiplier)
        return _new_terms(_add(table, seat, old_seat.team), account)
    return ready(table, account, terms_version=0)


def duel_computer(table: Table, account: int, pilot: Pilot) -> Table:
    table = add_computer(table, account, pilot)
    return ready(table, account, table.terms_version)


def seats_allow_a_start(table: Table) -> bool:
    mode = table.terms.mode
    if mode.has_teams:
        return sorted(seat.team for seat in table.seats) == [0, 0, 1, 1]
    return len(table.seats) >= mode.min_players


def can_start(table: Table) -> bool:
    return table.phase is Phase.LOBBY and seats_allow_a_start(table) and all(s.ready for s in table.seats)


def start(table: Table, secret: bytes, rng: random.Random) -> Table:
    terms = table.terms
    colours = deal_colours(terms.mode, [seat.team for seat in table.seats], rng)
    first = rng.choice(colours)
    state = new_game(Rules(terms.mode, terms.ending, terms.items), colours, first, terms.planes)
    dealt = (replace(seat, colour=colour) for seat, colour in zip(table.seats, colours, strict=True))
    seats = tuple(sorted(dealt, key=lambda seat: seat.colour))
    return replace(table, phase=Phase.PLAYING, seats=seats, game=Game(state, first, commitment(secret)))


def rematch(old: Table, account: int, present: Container[int | None], terms: Terms) -> Table:
    """Those who saw the game out keep their seats. Whoever asks is ready, unless that changes the terms."""
    seats = tuple(
        Seat(seat.account, seat.pilot, seat.multiplier, seat.team, ready=bool(seat.pilot))
        for seat in old.seats
        if seat.pilot
        or seat.account == account
        or (seat.account in present and seat.autopilot in (None, Autopilot.MANUAL))
    )
    table = Table(0, old.server, old.channel, terms, seats)
    if len(seats) < len(old.seats) or table.stake != old.stake:
        return replace(table, terms_version=1)
    return ready(table, account, table.terms_version)


def _check_lobby(table: Table) -> None:
    if table.phase is not Phase.LOBBY:
        raise RefusalError(TableCause.ALREADY_STARTED if table.is_open else TableCause.OVER)


def _own_seat(table: Table, account: int) -> Seat:
    _check_lobby(table)
    seat = table.seat_of(account)
    if seat is None:
        raise RefusalError(TableCause.NOT_SEATED)
    return seat


def _team_for(table: Table, wanted: int | None) -> int:
    """A team may be over-full for a while, so that two players at a full table can swap."""
    if not table.terms.mode.has_teams:
        return 0
    if wanted is not None and wanted in TEAMS:
        return wanted
    return min(TEAMS, key=lambda team: sum(seat.team == team for seat in table.seats))


def _add(table: Table, seat: Seat, team: int | None) -> Table:
    if len(table.seats) >= table.terms.mode.max_players:
        raise RefusalError(TableCause.FULL)
    return replace(table, seats=(*table.seats, replace(seat, team=_team_for(table, team))))


def _without(table: Table, gone: Seat) -> Table:
    return replace(table, seats=tuple(seat for seat in table.seats if seat is not gone))


def _new_terms(table: Table, changer: int) -> Table:
    """Ready means "on these terms", so a change clears it for every other person."""
    seats = tuple(s if s.account in (None, changer) else replace(s, ready=False) for s in table.seats)
    return replace(table, seats=seats, terms_version=table.terms_version + 1)
