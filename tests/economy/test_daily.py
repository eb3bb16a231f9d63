import pytest

from bot.economy import grants
from bot.members.calendar import next_midnight
from bot.refusal import RefusalError
from tests.support.games import visitors
from tests.support.stored import NOW


async def test_the_day_turns_at_midnight_utc_and_a_clock_set_back_gains_nothing(database):
    def claim(moment):
        return grants.claim_daily(database, *visitors(10), moment)

    midnight = next_midnight(NOW)
    assert midnight == NOW + 16 * 3600
    assert [await claim(moment) for moment in (midnight - 1, midnight)] == [(100, 3100), (100, 3200)]
    for moment in (NOW, midnight + 86399):
        with pytest.raises(RefusalError, match="ALREADY_CLAIMED"):
            await claim(moment)
