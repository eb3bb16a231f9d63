"""A table in memory is never other than the stored one."""

import pytest

from bot.economy.corrections import Action, Proposal
from bot.games.flying import Roll
from bot.moderation import previews
from bot.refusal import RefusalError
from bot.tables import snapshots
from bot.tables.model import Phase
from tests.support import games
from tests.support.stored import erase_user, sql


async def test_a_move_is_written_through(driver):
    table = await driver.start(await driver.open())
    await driver.tables.decide(table.id, await driver.in_turn(table), table.game.decision, Roll())
    assert driver.tables.live_count == 1
    assert (await driver.snapshot(table.id)).table == await driver.stored(table) != table


async def test_a_table_that_a_moderator_ends_takes_no_more_moves(driver):
    table = await driver.start(await driver.open())
    player, moderator = await driver.in_turn(table), driver.people[3]
    drafted = await previews.draft(driver.database, Proposal(moderator, Action.END_TABLE, table.id, "x"), 0)
    driver.time = 0
    await previews.confirm_at(driver.tables, moderator, drafted.number)
    assert (await driver.snapshot(table.id)).table.phase is Phase.CLOSED
    with pytest.raises(RefusalError):
        await driver.tables.decide(table.id, player, table.game.decision, Roll())


async def test_an_erasure_reaches_the_tables_in_memory(driver):
    table = await driver.start(await driver.open())
    user = driver.people[0].user
    account = (await driver.snapshot(table.id)).account_of(user)
    await erase_user(driver.database, user)
    assert (await driver.snapshot(table.id)).members[account].erasing


async def test_a_change_during_the_load_is_not_missed(driver, monkeypatch):
    table, load = await driver.open(), snapshots.load_with_secret
    driver.tables._live.forget(table.id)

    async def load_and_be_overtaken(*arguments):
        loaded = await load(*arguments)
        await sql(driver.database, "UPDATE members SET name = 'Renamed'")
        return loaded

    with monkeypatch.context() as patch:
        patch.setattr(snapshots, "load_with_secret", load_and_be_overtaken)
        await driver.snapshot(table.id)
    assert {member.name for member in (await driver.snapshot(table.id)).members.values()} == {"Renamed"}


async def test_a_table_leaves_memory_once_its_end_has_been_shown(driver):
    table = await driver.start(await driver.open(planes=1))
    await games.finish(driver.tables, table, driver.people[:2])
    await driver.show(table.id)
    assert driver.tables.live_count == 0
