import pytest

from bot.economy.corrections import Action
from bot.members.calendar import DAY
from bot.nights import organising
from bot.nights.organising import Asker
from bot.refusal import RefusalError
from tests.support import stored


@pytest.fixture
async def host(night):
    """They manage events but not the server, play no game, and have 100 giveable beans."""
    (account,) = await stored.enrol(night.database, night.people[20].user)
    await stored.award(night.database, account, 100)
    return Asker(night.people[20], manages_events=True)


async def gains(night, seen):
    """Of each player, in the order of the standings."""
    return [beans - 3000 for beans in await stored.free(night.database, *(s.account for s in seen.standings))]


async def test_a_members_prize_is_held_at_once_and_paid_once(night, host):
    await night.open_night(by=host, rounds=1, prize=100)
    assert (await night.balance(host.visitor)).total == 3000
    await night.start_round()
    await night.finish_round()
    assert await gains(night, await night.advance(DAY)) == [100, 0, 0, 0]
    assert (await night.balance(host.visitor)).total == 3000
    entry = await stored.value(night.database, "SELECT id FROM transfers WHERE reason = 'prize'")
    await stored.correct(night.database, await night.account(host.visitor), Action.REVERSE_GIFT, entry)
    assert (await night.balance(host.visitor)).total == 3100


@pytest.mark.parametrize(
    ("plan", "cause"),
    [({"prize": 101}, "NOT_GIVEABLE"), ({"prize": 1, "is_house_prize": True}, "HOUSE_NEEDS")],
)
async def test_a_prize_that_is_not_theirs_to_give_opens_no_night(night, host, plan, cause):
    with pytest.raises(RefusalError, match=cause):
        await night.open_night(by=host, **plan)
    assert await stored.value(night.database, "SELECT count(*) FROM nights") == 0


async def test_a_prize_is_returned_by_a_cancellation_and_by_a_lapse(night, host):
    await night.open_night(by=host, prize=100)
    await night.start_round()
    await night.steer(organising.cancel, by=host)
    await night.open_night(by=host, prize=100)
    await night.advance(DAY)
    assert (await night.balance(host.visitor)).giveable == 100


async def test_once_a_round_is_scored_the_organiser_cannot_take_the_prize_back(night, host):
    await night.open_night(by=host, prize=100)
    await night.start_round()
    await night.finish_round()
    with pytest.raises(RefusalError, match="TOO_LATE_TO_CANCEL"):
        await night.steer(organising.cancel, by=host)
    for person in night.people[:4]:
        await night.steer(organising.remove, await night.account(person), by=host)
    assert await gains(night, await night.steer(organising.end, by=host)) == [100, 0, 0, 0]


async def test_equal_winners_share_the_houses_prize_to_the_last_bean(night):
    await night.open_night(8, rounds=1, prize=101, is_house_prize=True)
    await night.start_round()
    assert await gains(night, await night.finish_round()) == [51, 50, 0, 0, 0, 0, 0, 0]
    assert (await night.balance(night.owner.visitor)).total == 3000


async def test_it_passes_over_a_frozen_winner_and_outlives_an_erased_giver(night, host):
    await night.open_night(by=host, prize=100)
    await night.start_round()
    leader = (await night.finish_round()).standings[0].account
    await stored.correct(night.database, leader, Action.FREEZE, leader)
    assert await stored.erase_user(night.database, host.visitor.user)
    assert await gains(night, await night.steer(organising.end)) == [0, 100, 0, 0]
