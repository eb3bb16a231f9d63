import pytest

from bot.battlefields import editions, outside, saved_checks, versions
from bot.battlefields.refusals import BattlefieldCause
from bot.battlefields.versions import Editor
from bot.members.accounts import Visitor
from bot.members.calendar import DAY
from bot.members.servers import OUTSIDE
from bot.refusal import RefusalError
from tests.support import stored
from tests.support.battlefields import CHANNEL, add_units, form_of_battlefield, names, scene_of, share
from tests.support.stored import NOW, SERVER, sql

ANN, BO = Visitor(OUTSIDE, 11, "Ann"), Visitor(OUTSIDE, 12, "Bo")
IDLE = outside.IDLE_DAYS * DAY


async def save(database, who, scene, when, channel=CHANNEL):
    old = await versions.load(database, OUTSIDE, channel)
    return await versions.save(database, Editor(who, channel), old, scene, when)


async def kept(database):
    tables = (
        "battlefields",
        "battlefield_editors",
        "members",
        "accounts",
        "chosen_editions",
        "sight_forms",
        "sight_scenes",
        "traces",
    )
    return {
        table for table in tables if await sql(database, f"SELECT 1 FROM {table} WHERE server = {OUTSIDE}")
    }


async def test_a_battlefield_goes_when_idle_and_all_that_names_its_players_with_it(database):
    await add_units(database, ANN, "Knights")
    await add_units(database, Visitor(SERVER, 11, "Ann"), "In a server")
    await share(database, ANN, BO)
    await editions.choose(database, OUTSIDE, BO.user, "4e", NOW)
    await save(database, BO, scene_of("Knights", "Ogres"), NOW + IDLE / 2)
    await stored.sweep(database, [SERVER], NOW + IDLE + DAY)
    assert await names(database, server=OUTSIDE) == ["Knights", "Ogres"]
    assert await kept(database) >= {"battlefield_editors", "members", "chosen_editions"}
    await stored.sweep(database, [SERVER], NOW + 1.5 * IDLE + DAY)
    assert await kept(database) == set()
    assert await names(database) == ["In a server"]


async def test_whom_it_was_shared_with_goes_even_if_its_maker_plays_on_elsewhere(database):
    await add_units(database, ANN, "Knights")
    await share(database, ANN, BO)
    await save(database, ANN, scene_of("Other"), NOW + IDLE, channel=CHANNEL + 1)
    await stored.sweep(database, (), NOW + IDLE + DAY)
    assert await kept(database) == {"battlefields", "members", "accounts"}


async def test_an_account_outlasts_the_checks_that_copied_its_names_so_that_an_erasure_finds_them(database):
    await add_units(database, ANN, "Ann")
    await saved_checks.keep(database, BO, await form_of_battlefield(database, OUTSIDE), NOW + IDLE - DAY)
    await stored.sweep(database, (), NOW + IDLE + DAY)
    assert await kept(database) == {"members", "accounts", "sight_forms", "sight_scenes"}
    await stored.erase_user(database, ANN.user, None)
    assert not {"sight_forms", "sight_scenes"} & await kept(database)


async def test_its_maker_gets_no_beans_finds_it_in_their_export_and_leaves_no_lasting_mark(database):
    await add_units(database, ANN, "Knights")
    (export,) = await stored.exported(database, ANN.user, None)
    assert (export["server"], export["beans"]["free"], export["entries"]) == (None, 0, [])
    assert [(each["channel"], "last_used" in each) for each in export["battlefields"]] == [
        (str(CHANNEL), True)
    ]
    await stored.erase_user(database, ANN.user, None)
    assert await kept(database) == {"accounts", "traces"}
    await stored.sweep(database, (), NOW + IDLE + DAY)
    assert await kept(database) == set()


async def test_a_maker_keeps_only_so_many(database, monkeypatch):
    monkeypatch.setattr(outside, "MOST_BATTLEFIELDS", 2)
    for channel in (1, 2, 2):
        await add_units(database, ANN, f"U{channel}", channel=channel)
    with pytest.raises(RefusalError) as refusal:
        await add_units(database, ANN, "U", channel=3)
    assert refusal.value.cause is BattlefieldCause.TOO_MANY_BATTLEFIELDS
    await save(database, ANN, None, NOW, channel=1)
    assert await add_units(database, ANN, "U", channel=3)


async def test_undoing_a_clearing_does_not_get_round_that_limit(database, monkeypatch):
    monkeypatch.setattr(outside, "MOST_BATTLEFIELDS", 1)
    await add_units(database, ANN, "First", channel=1)
    cleared = await save(database, ANN, None, NOW, channel=1)
    await add_units(database, ANN, "Second", channel=2)
    with pytest.raises(RefusalError, match="TOO_MANY_BATTLEFIELDS"):
        await versions.undo(database, Editor(ANN, 1), cleared, NOW)
    await save(database, ANN, None, NOW, channel=2)
    await versions.undo(database, Editor(ANN, 1), cleared, NOW)
    assert await names(database, 1, OUTSIDE) == ["First"]


async def test_undo_starts_the_idle_days_again(database):
    await add_units(database, ANN, "Knights")
    mistake = await save(database, ANN, scene_of("Ogres"), NOW + DAY)
    await versions.undo(database, Editor(ANN, CHANNEL), mistake, NOW + IDLE - DAY)
    await stored.sweep(database, (), NOW + 2 * IDLE - 2 * DAY)
    assert await names(database, server=OUTSIDE) == ["Knights"]
    await stored.sweep(database, (), NOW + 2 * IDLE)
    assert await kept(database) == set()
