import asyncio

import pytest

from bot.battlefields import saved_checks
from bot.battlefields.saved_checks import DAYS_KEPT
from bot.members.calendar import DAY
from bot.refusal import RefusalError
from tests.support.battlefields import check_typed
from tests.support.games import visitors
from tests.support.stored import NOW, SERVER, sweep

TEXT = "form"


@pytest.fixture
async def number(database):
    return await check_typed(database, *visitors(10), TEXT)


async def test_a_form_belongs_to_its_server(database, number):
    assert (await saved_checks.recall(database, SERVER, number)).text == TEXT
    for attempt in (
        saved_checks.recall(database, 2, number),
        saved_checks.settle_die(database, 2, number, 1),
    ):
        with pytest.raises(RefusalError, match="CHECK_IS_GONE"):
            await attempt


async def test_a_form_expires(database, number):
    await sweep(database, {SERVER}, NOW + DAYS_KEPT * DAY)
    assert (await saved_checks.recall(database, SERVER, number)).text == TEXT
    await sweep(database, {SERVER}, NOW + DAYS_KEPT * DAY + 1)
    with pytest.raises(RefusalError, match="CHECK_IS_GONE"):
        await saved_checks.recall(database, SERVER, number)


async def test_the_first_of_two_rolls_stands(database, number):
    rolls = (saved_checks.settle_die(database, SERVER, number, die) for die in (2, 6))
    settled = [(form.text, *die) for form, *die in await asyncio.gather(*rolls)]
    assert settled == [(TEXT, 2, True), (TEXT, 2, False)]
