"""Nobody times out for time in which the bot was down or cut off."""

import asyncio

import pytest

from bot.tables.model import Autopilot
from tests.support.standin.process import until
from tests.support.standin.table import replied

pytestmark = pytest.mark.asyncio(loop_scope="module")

CONSTANTS = {
    "cogs.flying.delivery.gateway_probe._SECONDS_TO_ECHO": 2,
    "cogs.flying.delivery.gateway_probe._SECONDS_TRUSTED": 0,
}


async def gets_more_time(running, table, before):
    await until(lambda: running.stored(table).version > before.version)
    await running.settled(table)
    after = running.stored(table)
    assert (after.game, after.seats) == (before.game, before.seats)
    assert after.clock.deadline - after.clock.started >= 60
    assert f"<t:{round(after.clock.deadline)}:R>" in table.text


async def test_with_no_outage_a_deadline_does_time_the_player_out(running):
    table = await running.game()
    await table.play()
    await running.settled(table)
    account = running.stored(table).seat_in_turn.account
    running.run_out(table)
    running.ring()
    await until(lambda: running.stored(table).seat_of(account).autopilot is Autopilot.TIMED_OUT)


async def test_a_deadline_that_passes_while_the_gateway_is_down_is_put_back(running):
    table = await running.game()
    before, gateway = running.stored(table), running.standin.gateway
    resumes = gateway.resumes
    await gateway.drop()
    running.run_out(table)
    running.ring()
    await asyncio.sleep(0.5)
    gateway.restore()
    await gets_more_time(running, table, before)
    assert gateway.resumes == resumes + 1


async def test_a_click_made_while_the_gateway_is_down_counts_once_it_resumes(running):
    table = await running.game()
    await running.standin.gateway.drop()
    click = await table.move()
    running.standin.gateway.restore()
    await replied(click)
    await running.settled(table)
    assert len(running.steps(table)) == 1


async def test_a_deadline_that_passes_on_a_line_gone_silent_is_put_back(running):
    table = await running.game()
    before, session = running.stored(table), running.standin.gateway.session
    session.is_silent = True
    running.run_out(table)
    running.ring()
    await until(lambda: running.stored(table).version > before.version)
    session.is_silent = False
    await gets_more_time(running, table, before)


@pytest.mark.parametrize("ending", ["stop", "kill"])
async def test_a_deadline_that_passes_while_the_bot_is_down_is_put_back(running, ending):
    table = await running.game()
    before = running.stored(table)
    await (running.kill() if ending == "kill" else running.bot.stop())
    running.run_out(table)
    await running.start()
    await gets_more_time(running, table, before)
    await table.play()
    assert table.decision == 1
