import pytest

from bot.economy import corrections
from bot.economy.audit import audit
from bot.economy.corrections import PREVIEW_SECONDS, Action, Correction
from bot.economy.rankings import Ranking
from bot.economy.refusals import DeclinedError
from bot.tables.storage import rows
from tests.economy.test_rankings import scores
from tests.support import games
from tests.support.stored import NOW, SERVER, award, correct, enrol, erase, free, give


@pytest.fixture
async def gift(database):
    """Ann has given Bo 100. Cy looks on."""
    ann, bo, cy = await enrol(database, 10, 11, 12)
    await award(database, ann, 100)
    return await give(database, ann, bo, 100), ann, bo, cy


async def draft(database, *details):
    drafted, _plan = await database.write(lambda tx: corrections.draft(tx, Correction(SERVER, *details), NOW))
    return lambda now=NOW: database.write(lambda tx: corrections.confirm(tx, SERVER, drafted.id, now))


async def test_a_reversal_takes_what_is_free_and_the_rest_later_but_never_more(database, gift):
    entry, ann, bo, cy = gift
    await correct(database, cy, Action.ADJUST, bo, -3070)
    plan = await correct(database, cy, Action.REVERSE_GIFT, entry)
    assert (plan.beans, plan.short, await free(database, ann, bo)) == (30, 70, [3030, 0])
    with pytest.raises(DeclinedError, match="NOTHING_TO_TAKE_BACK"):
        await correct(database, cy, Action.REVERSE_GIFT, entry)
    await award(database, bo, 500)
    await correct(database, cy, Action.REVERSE_GIFT, entry)
    assert await free(database, ann, bo) == [3100, 430]
    with pytest.raises(DeclinedError, match="ALREADY_REVERSED"):
        await correct(database, cy, Action.REVERSE_GIFT, entry)


async def test_the_house_stands_in_for_an_erased_receiver(database, gift):
    entry, ann, bo, cy = gift
    await erase(database, bo)
    await correct(database, cy, Action.REVERSE_GIFT, entry)
    assert await free(database, ann, bo) == [3100, 0]


async def test_a_preview_is_confirmed_once_in_time_and_as_it_was_shown(database, gift):
    entry, _ann, bo, cy = gift
    reverse = await draft(database, cy, Action.REVERSE_GIFT, entry, "why")
    take = await draft(database, cy, Action.ADJUST, bo, "why", -3050)
    with pytest.raises(DeclinedError, match="PREVIEW_EXPIRED"):
        await take(NOW + PREVIEW_SECONDS)
    await take()
    for confirm, why in [(take, "ALREADY_DONE"), (reverse, "PREVIEW_OUTDATED")]:
        with pytest.raises(DeclinedError, match=why):
            await confirm()
    assert await free(database, bo) == [50]


async def test_a_grant_is_not_a_gift_to_reverse(database, gift):
    with pytest.raises(DeclinedError, match="NO_SUCH_GIFT"):
        await correct(database, gift[-1], Action.REVERSE_GIFT, 1)


@pytest.mark.parametrize("stake", [0, 25])
async def test_a_reversed_game_returns_payouts_and_items_and_stops_counting(database, stake):
    service, players, accounts = (
        games.service_for(database),
        games.visitors(10, 11),
        await enrol(database, 10, 11),
    )
    table = await games.start(service, players, stake)
    with pytest.raises(DeclinedError, match="NO_RESULT"):
        await correct(database, accounts[0], Action.REVERSE_GAME, table.id)
    await games.buy_radar(service, table, players[accounts.index(table.seat_in_turn.account)])
    await games.finish(service, table, players)
    plan = await correct(database, accounts[0], Action.REVERSE_GAME, table.id)
    assert (plan.beans, await free(database, *accounts)) == (stake + stake // 5, [3000, 3000])
    assert await scores(database, Ranking.WINS) == await scores(database, Ranking.WEEK) == []
    assert (await rows.career(database.reader, accounts[0])).games == 0
    assert audit(database.path).findings == []
    with pytest.raises(DeclinedError, match="ALREADY_REVERSED"):
        await correct(database, accounts[0], Action.REVERSE_GAME, table.id)
