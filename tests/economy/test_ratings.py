import pytest
from openskill.models import PlackettLuce

from bot.economy import rankings, ratings
from bot.economy.corrections import Action
from bot.economy.rankings import Ranking
from bot.games.flying import Mode, Pilot, places
from bot.members.calendar import DAY
from bot.tables import lobby, snapshots
from bot.tables.model import Autopilot, Unrated
from tests.support import stored
from tests.support.databases import findings
from tests.support.stored import NOW, SERVER
from tests.support.table_driver import TableDriver


@pytest.fixture
def driver(database):
    driver = TableDriver(database)
    driver.time = NOW
    yield driver
    assert findings(database.location) == []


async def start(driver, players=2, planes=2, **terms):
    return await driver.start(await driver.open(players, planes=planes, stake=0, **terms))


async def play(driver, *arguments, **terms):
    return await driver.tables.abandon((await start(driver, *arguments, **terms)).id)


async def progress(driver, person):
    return await ratings.progress(driver.database, await stored.account_of(driver.database, person.user))


async def changes_by_place(driver, table):
    changes = (await driver.snapshot(table.id)).rating_changes
    return [changes[table.seat_with(colour).account].points for colour in places(table.game.state)]


async def test_places_are_rated_as_openskill_rates_them(driver):
    table, model = await play(driver, 4), PlackettLuce(mu=1500, sigma=120, beta=125, tau=4)
    expected = model.rate([[model.rating()] for _ in range(4)], ranks=list(places(table.game.state).values()))
    assert await changes_by_place(driver, table) == [round(each.mu) - 1500 for (each,) in expected]


async def test_partners_gain_and_lose_together(driver):
    assert await changes_by_place(driver, await play(driver, 4, mode=Mode.PARTNERS)) == [24, 24, -24, -24]


@pytest.mark.parametrize("kind", [Autopilot.QUIT, Autopilot.TIMED_OUT])
async def test_walking_away_dodges_no_loss(driver, kind):
    table = await driver.hand_over(await start(driver), kind, kind)
    assert await changes_by_place(driver, await driver.tables.abandon(table.id)) == [29, -29]


async def test_one_plane_or_a_computer_counts_for_neither_board(driver):
    assert (await play(driver, planes=1)).unrated is Unrated.ONE_PLANE
    table = await driver.open(2, planes=2)
    table = await driver.tables.change(
        table.id, driver.people[0], lambda *a: lobby.add_computer(*a, Pilot.EASY)
    )
    assert (await driver.tables.abandon((await driver.start(table)).id)).unrated is Unrated.COMPUTER
    assert await stored.scores(driver.database, Ranking.WINS) == []
    assert (await progress(driver, driver.people[0])).games == 0


async def test_the_same_opponents_are_rated_five_times_a_day_even_at_once(driver):
    under_way = [await start(driver) for _ in range(4)]
    await play(driver)
    sixth = await driver.open(3, planes=2, stake=0)
    assert (await snapshots.before_starting(driver.database, sixth, driver.time))[1] is Unrated.DAILY_LIMIT
    for table in (*under_way, await driver.start(sixth)):
        await driver.tables.abandon(table.id)
    assert [(await progress(driver, person)).games for person in driver.people[:3]] == [5, 5, 0]
    assert sum(wins for _rank, _account, wins in await stored.scores(driver.database, Ranking.WINS)) == 5
    driver.people[1:3] = driver.people[2], driver.people[1]
    assert not (await play(driver)).unrated
    driver.time += DAY
    assert not (await play(driver, 3)).unrated


async def test_partners_are_no_pair_for_the_limit(driver):
    ann, bo, cy, di = driver.people
    for _ in range(5):
        await play(driver)
    driver.people = [ann, cy, bo, di]
    assert not (await play(driver, 4, mode=Mode.PARTNERS)).unrated


async def test_only_those_with_enough_games_are_ranked_and_the_others_are_told_how_many(driver):
    for players in (3, 3, 2, 2, 2):
        await play(driver, players)
    ann, bo, cy = [await progress(driver, person) for person in driver.people[:3]]
    asker = await stored.account_of(driver.database, driver.people[2].user)
    board = await rankings.leaderboard(driver.database, SERVER, Ranking.RATING, 1, asker, NOW)
    assert [place.score for place in board.places] == sorted([ann.ratings[-1], bo.ratings[-1]], reverse=True)
    assert (board.own, board.games_needed, len(cy.ratings), cy.ratings[0]) == (None, 3, 3, 1500)


async def test_reversing_a_game_takes_back_its_change_once_whatever_came_after(driver):
    first, second = await play(driver), await play(driver)
    ann = await stored.account_of(driver.database, 1)
    later = (await driver.snapshot(second.id)).rating_changes[ann].points
    await stored.correct(driver.database, ann, Action.REVERSE_GAME, first.id)
    assert (await progress(driver, driver.people[0])).ratings == [1500, pytest.approx(1500 + later, abs=1)]
    await stored.correct(driver.database, ann, Action.REVERSE_GAME, second.id)
    fresh = (0, pytest.approx(1500), pytest.approx(120))
    assert await stored.sql(driver.database, "SELECT games, mu, sigma FROM ratings") == [fresh] * 2


async def test_erasing_and_coming_back_wipes_out_neither_losses_nor_the_days_games(driver):
    table = await play(driver)
    winner, loser = [
        await stored.owner(driver.database, table.seat_with(c).account) for c in places(table.game.state)
    ]
    for _twice in range(2):
        for person in (winner, loser):
            assert await stored.erase_user(driver.database, person.user)
        assert (await play(driver)).unrated is Unrated.DAILY_LIMIT
    assert [(await progress(driver, person)).ratings for person in (winner, loser)] == [[1500], [1450]]
    await stored.erase_user(driver.database, loser.user)
    (held,) = await stored.exported(driver.database, loser.user)
    assert held["kept_after_erasure"]["rating_below_a_new_members"] == 50
    driver.time += DAY
    assert not (await play(driver)).unrated
