"""The one record of a finished game. It is written with the payout, and stats, ratings and nights read it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from sqlalchemy import func, select

from bot.db.operations import Reader, Transaction, read, total
from bot.db.schema import SEATS
from bot.economy import ledger, rankings, ratings
from bot.economy.ledger import Reason, Transfer
from bot.games.flying import Payment, Standing, net_beans, payments, places
from bot.members import accounts
from bot.members.calendar import day_of
from bot.tables.model import Autopilot, Seat, Table
from bot.tables.storage import stakes


class Away(StrEnum):
    ABSENT = "absent"
    """They timed out without having played, and never came back."""
    QUIT = "quit"


@dataclass(frozen=True)
class Result:
    seat: Seat
    standing: Standing
    place: int
    beans: int

    @property
    def away(self) -> Away | None:
        seat = self.seat
        if seat.autopilot is Autopilot.TIMED_OUT and seat.missed_a_turn and not seat.acted:
            return Away.ABSENT
        return Away.QUIT if seat.autopilot is Autopilot.QUIT else None


@dataclass(frozen=True)
class FinishedGame:
    table: Table
    results: tuple[Result, ...]
    payments: tuple[Payment, ...]
    """Each names its loser and its winner by their indexes in `results`."""

    @classmethod
    def of(cls, table: Table) -> Self:
        state, seats = table.started_game.state, table.seats
        left, winners = state.planes_left, state.winners
        standings = [Standing(seat.multiplier, left(seat.colour), seat.colour in winners) for seat in seats]
        placed = [places(state)[seat.colour] for seat in seats]
        results = map(Result, seats, standings, placed, net_beans(table.stake, standings))
        return cls(table, tuple(results), tuple(payments(table.stake, standings)))

    @property
    def sides(self) -> list[tuple[int, list[int]]]:
        """Each side's best place, and its people's accounts."""
        sides: dict[int, tuple[int, list[int]]] = {}
        for result in sorted(self.results, key=lambda result: result.place):
            side = self.table.terms.mode.side(result.seat.colour)
            sides.setdefault(side, (result.place, []))[1].extend(filter(None, [result.seat.account]))
        return list(sides.values())


@dataclass(frozen=True)
class Career:
    games: int
    wins: int
    captures: int
    beans: int


def write(tx: Transaction, game: FinishedGame, now: float) -> None:
    """Free the holds, pay pair by pair, so that the ledger shows who lost to whom, and keep the results."""
    table = game.table
    stakes.release(tx, table, now)
    house = ledger.house(tx, table.server)
    purses = [result.seat.account or house for result in game.results]
    for payment in game.payments:
        loser, winner = purses[payment.loser], purses[payment.winner]
        if payment.beans and loser != winner:
            key = f"payout:{table.id}:{payment.loser}:{payment.winner}"
            payout = Transfer(key, loser, winner, payment.beans, Reason.PAYOUT, table.id)
            ledger.post(tx, table.server, payout, now)
    for result in game.results:
        if account := result.seat.account:
            own = {"won": result.standing.won, "place": result.place, "captures": result.seat.captures}
            seat = SEATS.update().filter_by(account=account, table_id=table.id)
            tx.run(seat, **own, away=result.away, ranked=not table.unrated, beans=result.beans, ended=now)
    rankings.tally(tx, table.server, table.id, 1)
    if not table.unrated:
        ratings.rate(tx, table.server, table.id, game.sides)


def against_daily_limit(reader: Reader, table: Table, now: float) -> Table:
    """The table as it would be if its game started now."""
    if table.unrated or not table.opponents or ratings.can_be_rated(reader, table.opponents, day_of(now)):
        return table
    return replace(table, is_over_daily_limit=True)


def is_reversed(reader: Reader, table_id: int) -> bool:
    return reader.has(SEATS, SEATS.c.won.is_not(None), table_id=table_id, ended=None)


@read
def career(reader: Reader, server: int, user: int) -> Career:
    seat, account = SEATS.c, accounts.account_of(reader, server, user)
    sums = select(func.count(), func.count().filter(seat.won), total(seat.captures), total(seat.beans))
    return Career(*reader.all(sums.where(seat.account == account, seat.ended.is_not(None)))[0])
