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


async def test_a_time_zone_is_found_by_its_name_its_place_or_its_offset(database):
    wanted = {
        "europe/athens": "Europe/Athens",
        "Ελλάδα": "Europe/Athens",
        "new york": "America/New_York",
        "台北": "Asia/Taipei",
        "北京": "Asia/Shanghai",
        "加尔各答": "Asia/Kolkata",
        "US/Eastern": "US/Eastern",
        "GMT−3:30": "UTC-03:30",
        "utc": "UTC",
    }
    for typed, name in wanted.items():
        settings = await change(database, time_zone=typed)
        assert settings.time_zone == str(settings.zone) == name


async def test_what_names_no_zone_or_several_is_refused(database):
    for typed in ("CST", "EST", "United States", "Etc/GMT+8", "UTC+15", "localtime", "../UTC", " "):
        with pytest.raises(RefusalError, match="UNKNOWN_TIME_ZONE"):
            await change(database, time_zone=typed)
