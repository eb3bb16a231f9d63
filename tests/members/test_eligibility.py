from datetime import UTC, datetime

from discord.utils import time_snowflake

from bot.members.calendar import DAY
from bot.members.eligibility import Bar, bars
from tests.support.stored import NOW, SERVER, configure, enrol, sql


def user_aged(days):
    return time_snowflake(datetime.fromtimestamp(NOW - days * DAY, UTC))


async def test_age_bars_nobody_until_the_server_sets_a_minimum(database):
    accounts = young, _old = await enrol(database, user_aged(6.99), user_aged(7))
    assert await database.read(bars, SERVER, accounts, NOW) == {}
    await configure(database, min_account_days=7)
    assert await database.read(bars, SERVER, accounts, NOW) == {young: Bar.TOO_NEW}


async def test_a_frozen_member_is_barred(database):
    accounts = ann, _bo = await enrol(database, 10, 11)
    await sql(database, "UPDATE members SET frozen = true WHERE account = ?", ann)
    assert await database.read(bars, SERVER, accounts, NOW) == {ann: Bar.FROZEN}
