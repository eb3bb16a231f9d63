import random

import pytest

from bot.economy import audit, rankings
from bot.economy.corrections import Action
from bot.economy.rankings import Ranking
from bot.members.calendar import DAY, next_midnight
from tests.support import games
from tests.support.stored import NOW, SERVER, account_of, award, configure, correct, enrol, scores, sql


async def test_a_rank_is_one_more_than_the_number_ahead_on_every_page(database):
    rng = random.Random(1)
    beans = {account: rng.randint(1, 6) for account in await enrol(database, *range(35))}
    for account, amount in beans.items():
        await award(database, account, amount)
    expected = {account: 1 + sum(other > own for other in beans.values()) for account, own in beans.items()}
    listed = {}
    for turn, asker in enumerate(beans):
        board = await rankings.leaderboard(database, SERVER, Ranking.BEANS, turn % 4 + 1, asker, NOW)
        assert board.own.rank == expected[asker]
        listed |= {await account_of(database, place.user): place.rank for place in board.places}
    assert listed == expected


async def test_held_beans_count_as_their_owners(database):
    table = await games.start(games.service_for(database), games.visitors(10, 11), 25)
    assert await scores(database, Ranking.BEANS) == [(1, account, 3000) for account in sorted(table.accounts)]


async def test_winnings_begin_again_on_monday_and_wins_do_not(database):
    monday = next_midnight(NOW + 2 * DAY)
    _table, winner, loser = await games.play(
        games.service_for(database, monday - 0.5), games.visitors(10, 11)
    )
    assert await scores(database, Ranking.WEEK, monday - 7 * DAY) == [(1, winner, 10), (2, loser, -10)]
    assert await scores(database, Ranking.WEEK, monday) == []
    assert await scores(database, Ranking.WINS, monday) == [(1, winner, 1)]


@pytest.mark.parametrize(("first", "then"), [("Asia/Shanghai", "UTC"), ("UTC", "Asia/Shanghai")])
async def test_a_game_counts_in_the_servers_week_and_is_reversed_from_that_one(database, first, then):
    monday_in_shanghai = next_midnight(NOW + 2 * DAY) - 3600
    await configure(database, time_zone=first)
    table, winner, loser = await games.play(
        games.service_for(database, monday_in_shanghai), games.visitors(10, 11)
    )
    result = [(1, winner, 10), (2, loser, -10)]
    assert await scores(database, Ranking.WEEK, monday_in_shanghai) == result
    assert await scores(database, Ranking.WEEK, monday_in_shanghai + DAY) == (
        [] if first == "UTC" else result
    )
    if first == "UTC":  # Results that are older than time zones name no week.
        await sql(database, "UPDATE seats SET week = NULL")
    await configure(database, time_zone=then)
    await correct(database, winner, Action.REVERSE_GAME, table.id)
    assert await sql(database, "SELECT * FROM winnings") == []
    assert (await database.read(audit.examine)).findings == []


async def test_those_who_have_left_hold_no_place_and_their_beans_wait(database):
    accounts = await enrol(database, 10, 11, 12)
    for beans, account in enumerate(accounts, 1):
        await award(database, account, beans)
    board = await rankings.leaderboard(database, SERVER, Ranking.BEANS, 1, accounts[0], NOW, absent=[12])
    assert [(place.rank, place.user) for place in board.places] == [(1, 11), (2, 10)]
    assert (board.ranked, board.own.rank) == (2, 2)
    assert (await scores(database, Ranking.BEANS))[0] == (1, accounts[2], 3003)
