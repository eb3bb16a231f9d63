import pytest

from bot.members import servers
from bot.members.servers import ChannelChange
from bot.refusal import RefusalError
from tests.support.stored import SERVER


async def change(database, **options):
    _old, new = await servers.change_settings(database, SERVER, options, ChannelChange())
    assert await database.read(servers.settings, SERVER) == new
    return new


async def test_a_cap_limits_the_default_stake_and_does_not_overwrite_it(database):
    await change(database, default_stake=10)
    assert [(await change(database, max_stake=cap)).usual_stake for cap in (0, 3, 25)] == [0, 3, 10]


async def test_a_default_stake_above_the_cap_is_refused(database):
    with pytest.raises(RefusalError, match="STAKE_ABOVE_CAP"):
        await change(database, default_stake=26)
    assert (await change(database, default_stake=26, max_stake=30)).usual_stake == 26
