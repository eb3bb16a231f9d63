import asyncio
from dataclasses import replace

import pytest

from bot.battlefields import quota, rolls, saved_checks
from bot.battlefields.close_calls import CloseCall
from bot.battlefields.forms import Form
from bot.battlefields.saved_checks import DAYS_KEPT
from bot.members.calendar import DAY
from bot.members.servers import OUTSIDE
from bot.refusal import RefusalError
from tests.support.battlefields import check_typed, roll, scene_of
from tests.support.games import visitors
from tests.support.stored import NOW, SERVER, erase_user, sql, sweep, value

TEXT = "form"


@pytest.fixture
async def number(database):
    return await check_typed(database, *visitors(10), TEXT)


async def test_a_form_belongs_to_its_server(database, number):
    assert (await saved_checks.recall(database, SERVER, number)).text == TEXT
    with pytest.raises(RefusalError, match="CHECK_IS_GONE"):
        await saved_checks.recall(database, 2, number)


async def test_a_form_expires(database, number):
    await sweep(database, {SERVER}, NOW + DAYS_KEPT * DAY)
    assert (await saved_checks.recall(database, SERVER, number)).text == TEXT
    await sweep(database, {SERVER}, NOW + DAYS_KEPT * DAY + 1)
    with pytest.raises(RefusalError, match="CHECK_IS_GONE"):
        await saved_checks.recall(database, SERVER, number)


async def test_the_first_of_two_rolls_stands(database, number):
    assert await asyncio.gather(*(roll(database, number, die) for die in (2, 6))) == [(2, True), (2, False)]


async def test_a_scene_is_stored_once_and_goes_with_its_last_check(database):
    ann, bo = visitors(10, 11)
    form = Form(text="as typed", stored=scene_of("Knights", "Ogres"))
    for day, (who, viewer) in enumerate([(ann, "Knights"), (ann, "Ogres"), (bo, "Knights")]):
        last = await saved_checks.keep(
            database, who, form.model_copy(update={"viewer": viewer}), NOW + day * DAY
        )
    assert await value(database, "SELECT count(*) FROM sight_scenes") == 1
    assert "Ogres" not in await value(database, "SELECT form FROM sight_forms WHERE id = ?", last)
    await sweep(database, {SERVER}, NOW + (DAYS_KEPT + 2) * DAY)
    kept = await saved_checks.recall(database, SERVER, last)
    assert (kept.text, kept.stored, kept.viewer) == (form.text, form.stored, "Knights")
    await sweep(database, {SERVER}, NOW + (DAYS_KEPT + 3) * DAY)
    assert await value(database, "SELECT count(*) FROM sight_scenes") == 0


async def test_a_members_oldest_checks_make_room_wherever_they_were_asked(database, monkeypatch):
    monkeypatch.setattr(quota, "BYTES_OF_CHECKS", 30_000)
    ann, bo = visitors(10, 11)
    await check_typed(database, bo, "a" * 10_000)
    for letter, server in zip("abcd", (SERVER, OUTSIDE, 2, OUTSIDE), strict=True):
        await check_typed(database, replace(ann, server=server), letter * 10_000)
    scenes = "SELECT substr(data, 10, 1) FROM sight_scenes ORDER BY id"
    assert await sql(database, scenes) == [("a",), ("c",), ("d",)]
    assert await sql(database, "SELECT server FROM sight_forms ORDER BY id") == [(SERVER,), (2,), (OUTSIDE,)]


async def test_a_scene_counts_once_against_the_quota_and_small_checks_count_too(database, monkeypatch):
    monkeypatch.setattr(quota, "BYTES_OF_CHECKS", 21_000)
    for _ in range(8):
        await check_typed(database, *visitors(10), "a" * 10_000)
    assert await sql(database, "SELECT id FROM sight_forms ORDER BY id") == [(4,), (5,), (6,), (7,), (8,)]


async def test_a_die_outlasts_its_check_and_its_asker_and_belongs_to_its_channel(
    database, number, monkeypatch
):
    monkeypatch.setattr(quota, "BYTES_OF_CHECKS", 3_000)
    assert await roll(database, number, 2) == (2, True)
    assert await roll(database, await check_typed(database, *visitors(10), TEXT), 6) == (2, False)
    await erase_user(database, 10)
    assert await value(database, "SELECT count(*) FROM sight_forms") == 0
    for thrown, details, stands in [(6, {}, 2), (5, {"for_cover": True}, 5), (4, {"channel": 6}, 4)]:
        again = await check_typed(database, *visitors(10), TEXT)
        assert await roll(database, again, thrown, **details) == (stands, stands == thrown)
    await sweep(database, {SERVER}, NOW + rolls.DAYS_KEPT * DAY + 1)
    assert await value(database, "SELECT count(*) FROM sight_rolls") == 0


async def test_a_die_for_what_was_only_judged_by_eye_lasts_half_an_hour(database):
    call, dice = CloseCall(by_eye="infantry, cavalry"), []
    for thrown, minutes in ((1, 0), (2, 29), (3, 31)):
        number = await check_typed(database, *visitors(10), TEXT)
        dice.append(await roll(database, number, thrown, call, now=NOW + 60 * minutes))
    assert dice == [(1, True), (1, False), (3, True)]
