"""The disk fails. Each fault gets a clear message, and nothing that was acknowledged is lost."""

import asyncio
import resource
from contextlib import contextmanager

import pytest

from tests.support.standin.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")
needs_limits = pytest.mark.skipif(
    not hasattr(resource, "prlimit"), reason="only Linux limits another process"
)

_WRITE_VERSION = 18
"""The byte of an SQLite file that, above 2, makes it read-only: even to root, whom chmod does not stop."""


@contextmanager
def no_room(bot):
    """The kernel refuses every write to a file by this process."""
    before = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        if bot.process.returncode is None:
            resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, before)


async def one_move_in(running):
    table = await running.game()
    await table.play()
    await running.settled(table)
    return table


async def goes_on(running, table):
    assert running.stored(table).game.decision == table.decision == 1
    await table.play()
    await table.shows(2)


async def complaint(running, bot):
    calls = len(running.standin.requests)
    assert await bot.exit_code() == 1
    assert "Traceback" not in bot.output
    assert str(running.path) in bot.output
    assert len(running.standin.requests) == calls
    return bot.output


@needs_limits
async def test_a_click_on_a_full_disk_is_told_so_and_works_once_there_is_room(running):
    table = await one_move_in(running)
    with no_room(running.bot):
        click = await table.play()
    assert "could not save that, so nothing has changed" in click.told
    await running.bot.says(rf"server={table.channel.server} table={table.id} action=\w+ failed.*wingbean\.db")
    await goes_on(running, table)


@needs_limits
async def test_nobody_times_out_while_the_disk_is_full(running):
    table = await one_move_in(running)
    before = running.stored(table)
    with no_room(running.bot):
        running.run_out(table)
        running.ring()
        await running.bot.says(f"server={table.channel.server} table={table.id} action=expire failed")
    await until(lambda: running.stored(table).version > before.version)
    assert running.stored(table).seats == before.seats
    await goes_on(running, table)


@needs_limits
async def test_a_disk_that_fills_just_after_a_move_does_not_call_it_unsaved(running):
    table = await running.game()
    slow = running.standin.fail("POST /interactions", times=1)
    click = await table.move()
    await until(lambda: slow.hits)
    with no_room(running.bot):
        await slow.release()
        await running.bot.says(f"table={table.id} action=.* failed")
        await asyncio.sleep(0.2)
    assert click.told == ""
    await running.settled(table)
    await goes_on(running, table)


@needs_limits
async def test_a_board_that_is_replaced_on_a_full_disk_is_replaced_once(running):
    table = await running.game()
    with no_room(running.bot):
        await running.chat.delete(table.channel, table.board)
        await running.bot.says(f"table={table.id} action=.* failed")
    await table.move()
    await table.shows(1)
    assert running.calls("POST", table) == 1


async def test_a_second_process_leaves_the_first_playing(running):
    table = await one_move_in(running)
    assert "Another program is using" in await complaint(running, await running.launch())
    await goes_on(running, table)


async def test_it_will_not_start_on_a_bad_disk_or_file_and_leaves_the_file_as_it_was(running):
    table = await one_move_in(running)
    ((page,),) = running.sql("SELECT rootpage FROM sqlite_schema WHERE name = 'transfers'")
    ((page_size,),) = running.sql("PRAGMA page_size")
    assert await running.bot.stop() == 0
    sound = running.path.read_bytes()

    def with_bytes(offset, new):
        return sound[:offset] + new + sound[offset + len(new) :]

    for spoiled, advice in [
        (with_bytes(_WRITE_VERSION, b"\3"), "I cannot write to"),
        (with_bytes((page - 1) * page_size, b"\xff" * page_size), "is damaged"),
        (sound[: len(sound) // 2], "is damaged"),
        (with_bytes(60, (999).to_bytes(4)), "newer Wingbean"),
    ]:
        running.path.write_bytes(spoiled)
        assert advice in await complaint(running, await running.launch())
        assert running.path.read_bytes() == spoiled

    running.path.write_bytes(sound)
    if hasattr(resource, "prlimit"):
        cramped = await running.launch()
        with no_room(cramped):
            assert "I cannot write to" in await complaint(running, cramped)
    await running.start()
    await goes_on(running, table)


async def test_after_a_restore_a_click_brings_the_board_back_to_the_backup(running):
    table = await one_move_in(running)
    assert await running.bot.stop() == 0
    backup = running.path.read_bytes()
    await running.start()
    await goes_on(running, table)
    assert await running.bot.stop() == 0
    running.path.write_bytes(backup)
    await running.start()
    assert "changed and cost nothing" in (await table.play()).told
    await table.shows(1)
