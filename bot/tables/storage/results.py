"""The one record of a finished game. It is written with the payout, and stats and rankings read it."""

from dataclasses import dataclass
from typing import Self

from bot.db.operations import Reader, Transaction, read
from bot.economy import ledger
from bot.economy.ledger import Reason, Transfer
from bot.games.flying import Payment, Standing, net_beans, payments
from bot.tables.model import Seat, Table
from bot.tables.storage import stakes


@dataclass(frozen=True)
class Result:
    seat: Seat
    standing: Standing
    beans: int
    ranked: bool
    """Wins are ranked only against another person, as games against the computer are free and endless."""


@dataclass(frozen=True)
class FinishedGame:
    table: Table
    results: tuple[Result, ...]
    payments: tuple[Payment, ...]
    """Each names its loser and its winner by their places in `results`."""

    @classmethod
    def of(cls, table: Table) -> Self:
        state, seats = table.started_game.state, table.seats
        left, winners = state.planes_left, state.winners
        standings = [Standing(seat.multiplier, left(seat.colour), seat.colour in winners) for seat in seats]
        people = {seat.colour for seat in seats if seat.account}
        ranked = [not people.isdisjoint(table.terms.mode.enemies(seat.colour)) for seat in seats]
        results = map(Result, seats, standings, net_beans(table.stake, standings), ranked)
        return cls(table, tuple(results), tuple(payments(table.stake, standings)))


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
    query = """UPDATE seats SET won = ?, ranked = ?, captures = ?, beans = ?, ended = ?
        WHERE account = ? AND table_id = ?"""
    for result in game.results:
        seat, won = result.seat, result.standing.won
        tx.run(query, won, result.ranked, seat.captures, result.beans, now, seat.account, table.id)


def is_reversed(reader: Reader, table_id: int) -> bool:
    query = "SELECT 1 FROM seats WHERE table_id = ? AND won IS NOT NULL AND ended IS NULL"
    return bool(reader.one(query, table_id))


@read
def career(reader: Reader, server: int, user: int) -> Career:
    query = """SELECT count(*), total(won), total(captures), total(beans)
        FROM members JOIN seats USING (account) WHERE server = ? AND user = ? AND ended IS NOT NULL"""
    return Career(*map(int, reader.all(query, server, user)[0]))
