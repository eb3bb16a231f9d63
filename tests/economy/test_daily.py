import random
from zoneinfo import ZoneInfo

import pytest

from bot.economy import grants
from bot.members.calendar import DAY, next_midnight
from bot.refusal import RefusalError
from tests.support.games import visitors
from tests.support.stored import NOW, account_of, configure, erase


async def test_the_day_turns_at_midnight_utc_and_a_clock_set_back_gains_nothing(database):
    def claim(moment):
        return grants.claim_daily(database, *visitors(10), moment)

    midnight = next_midnight(NOW)
    assert midnight == NOW + 16 * 3600
    assert [await claim(moment) for moment in (midnight - 1, midnight)] == [(100, 3100), (100, 3200)]
    for moment in (NOW, midnight + 86399):
        with pytest.raises(RefusalError, match="ALREADY_CLAIMED"):
            await claim(moment)


async def next_due(database, moment):
    """Claim, and return None if that works, or else the time that the refusal names."""
    try:
        await grants.claim_daily(database, *visitors(10), moment)
    except RefusalError as refusal:
        return int(refusal.details["due"])
    return None


async def test_the_day_turns_at_midnight_in_the_servers_zone(database):
    await configure(database, time_zone="Asia/Shanghai")
    midnight = NOW + 8 * 3600
    dues = [await next_due(database, moment) for moment in (NOW, midnight - 1, midnight, midnight + DAY - 1)]
    assert dues == [None, midnight, None, midnight + DAY]


@pytest.mark.parametrize("erases", [False, True])
async def test_a_new_zone_brings_no_claim_forward_and_going_back_costs_nothing(database, erases):
    noon, midnight = NOW + 4 * 3600, NOW + 16 * 3600
    await next_due(database, noon)
    if erases:
        await erase(database, await account_of(database, 10))
    await configure(database, time_zone="Pacific/Kiritimati")  # It is already tomorrow there.
    assert await next_due(database, noon) == midnight + 10 * 3600
    await configure(database, time_zone="UTC")
    assert [await next_due(database, moment) for moment in (noon, midnight)] == [midnight, None]


async def test_one_date_can_be_claimed_in_two_zones_where_it_does_not_overlap(database):
    await configure(database, time_zone="UTC+14:00")
    await grants.claim_daily(database, *visitors(10), NOW)
    await configure(database, time_zone="UTC-11:00")
    assert await grants.claim_daily(database, *visitors(10), NOW + 3 * 3600) == (100, 3200)


@pytest.mark.parametrize("way", ["following midnight", "at random"])
async def test_changing_the_zone_every_hour_earns_no_more_than_a_claim_a_day(database, way):
    rng, claims = random.Random(1), 0
    await next_due(database, next_midnight(NOW))
    for hour in range(1, 72):
        offset = (12 - hour) % 24 - 12 if way == "following midnight" else rng.randint(-12, 14)
        await configure(database, time_zone=f"UTC{offset:+}")
        claims += await next_due(database, next_midnight(NOW) + hour * 3600) is None
    assert 1 <= claims <= 2  # In UTC, two more days would have begun.


def test_a_day_whose_midnight_is_skipped_begins_at_one():
    one_in_havana = 1_805_000_400  # 14 March 2027.
    assert next_midnight(one_in_havana - 3600, ZoneInfo("America/Havana")) == one_in_havana
