import pytest

from bot.economy import daily
from bot.economy.refusals import DeclinedError
from bot.members.calendar import next_midnight
from tests.support.games import visitors
from tests.support.stored import NOW


async def test_the_day_turns_at_midnight_utc_and_a_clock_set_back_gains_nothing(database):
    def claim(moment):
        return database.write(lambda tx: daily.claim(tx, *visitors(10), moment))

    midnight = next_midnight(NOW)
    assert midnight == NOW + 16 * 3600
    assert [(await claim(moment)).amount for moment in (midnight - 1, midnight)] == [100, 100]
    for moment in (NOW, midnight + 86399):
        with pytest.raises(DeclinedError, match="ALREADY_CLAIMED"):
            await claim(moment)
