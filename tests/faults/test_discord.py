"""Discord's REST API misbehaves. The board ends on the newest state, and no call loops."""

import asyncio

import pytest
from bot.tables.postings import MAX_FAILURES

from bot.tables.model import Closure, Phase
from tests.support.standin.process import PATIENCE, until
from tests.support.standin.table import replied

pytestmark = pytest.mark.asyncio(loop_scope="module")

CONSTANTS = {"cogs.core.calls._SECONDS_FOR_A_CALL": 2.5}
CALLBACK, REFUNDED = "POST /interactions", [(3000, 0)] * 2


def through(table, method=""):
    return f"{method} /channels/{table.channel.id}/"


async def change_by_the_channel(running, table):
    """A purchase, as its click belongs to a private message and so cannot edit the board."""
    buyer = table.in_turn
    question = (await table.press(buyer, r"offer:\d+:radar")).private[0]
    return await table.press(buyer, "buy", question)


async def fails_to_show(running, table):
    await until(lambda: running.column(table, "failures"))


async def retry_until_given_up(running, table):
    for _ in range(MAX_FAILURES + 1):
        failures = running.column(table, "failures")
        if running.column(table, "wake") is None:
            return
        running.retry_now(table)
        await until(lambda before=failures: running.column(table, "failures") > before)
    pytest.fail("it never gave up")


@pytest.mark.parametrize(("status", "body"), [(429, {"retry_after": 0.1}), (500, {}), (503, {})])
async def test_a_click_whose_answer_fails_once_is_answered_and_rolls_once(running, status, body):
    table = await running.game()
    running.standin.fail(CALLBACK, status, body=body, times=1)
    click = await table.move()
    await table.shows(1)
    assert click.acknowledged
    assert len(running.steps(table)) == 1


@pytest.mark.parametrize(("status", "body"), [(429, {"retry_after": 0.1}), (502, {})])
async def test_an_edit_that_fails_once_is_tried_again(running, status, body):
    table = await running.game()
    fault = running.standin.fail(through(table, "PATCH"), status, body=body, times=1)
    await change_by_the_channel(running, table)
    await table.shows(1)
    assert fault.hits == 1


@pytest.mark.parametrize("is_global", [False, True])
async def test_a_rate_limit_too_long_to_sit_out_does_not_outlast_itself(running, is_global):
    table = await running.game()
    running.standin.fail(through(table, "PATCH"), 429, body={"retry_after": 3, "global": is_global}, times=1)
    await change_by_the_channel(running, table)
    await fails_to_show(running, table)
    running.retry_now(table)
    await table.shows(1)


async def test_a_slow_edit_holds_up_no_click_and_cannot_land_on_a_newer_board(running):
    table = await running.game()
    slow = running.standin.fail(through(table, "PATCH"), times=1)
    await change_by_the_channel(running, table)
    await until(lambda: slow.hits)
    click = await running.chat.click(table.in_turn, table.channel, table.board, f"fly:{table.id}:roll:1")
    await table.shows(2)
    assert click.acknowledged
    await slow.release()
    await running.settled(table)


async def test_an_old_edit_that_lands_after_a_newer_one_is_drawn_over(running):
    table = await running.game()
    overtaken = running.standin.fail(through(table, "PATCH"), 502, times=1, lands_late=True)
    await change_by_the_channel(running, table)
    await running.settled(table)
    await table.play()
    await running.settled(table)
    await overtaken.release()
    assert table.decision == 1
    await table.shows(2)


async def test_a_move_whose_token_has_expired_is_shown_through_the_channel(running):
    table = await running.game()
    expired = running.standin.fail(CALLBACK, 404, 10062)
    await table.move()
    await table.shows(1)
    assert expired.hits <= 3


async def test_a_purchase_whose_token_has_expired_is_shown_too(running):
    table = await running.game()
    question = (await table.press(table.in_turn, r"offer:\d+:radar")).private[0]
    running.standin.fail(CALLBACK, 404, 10062)
    await table.click(table.in_turn, "buy", question)
    await table.shows(1)


@pytest.mark.parametrize("status", [400, 429])
async def test_a_board_that_has_had_too_many_edits_is_replaced(running, status):
    table = await running.game()
    old = table.board["id"]
    running.standin.fail(CALLBACK, 400, 30046, times=1)
    refusal = running.standin.fail(f"PATCH .*/{old}", status, 30046, body={"retry_after": 3600})
    await table.move()
    if status == 429:
        await fails_to_show(running, table)
        running.retry_now(table)
    await table.shows(1)
    assert table.board["id"] != old
    assert refusal.hits == 1


async def test_an_archived_thread_gets_a_new_board(running):
    table = await running.game()
    old, table.channel.is_archived = table.board["id"], True
    await change_by_the_channel(running, table)
    await table.shows(1)
    assert table.board["id"] != old


async def test_a_deleted_board_comes_back_but_not_for_ever_if_something_deletes_each_one(running):
    table = await running.game()
    for _ in range(3):
        await running.chat.delete(table.channel, table.board)
        await running.settled(table)
    await running.chat.delete(table.channel, table.board)
    await asyncio.sleep(0.5)
    assert (table.boards, running.calls("POST", table)) == ([], 3)
    await replied(await running.chat.command(table.people[0], table.channel, "flying board"))
    await table.shows(0)


async def test_a_board_deleted_unheard_comes_back_at_the_next_change(running):
    table = await running.game()
    table.channel.messages.clear()
    running.run_out(table)
    running.ring()
    await until(lambda: table.boards)
    await running.settled(table)


@pytest.mark.parametrize("loss", ["delete_channel", "remove_bot"])
async def test_a_lost_channel_or_server_returns_holds_and_item_payments(running, loss):
    table = await running.game()
    await change_by_the_channel(running, table)
    await running.settled(table)
    calls = len(running.standin.requests)
    await getattr(running.chat, loss)(table.channel)
    await until(lambda: running.column(table, "wake") is None)
    assert running.beans(table) == REFUNDED
    assert len(running.standin.requests) == calls


async def test_a_channel_deleted_unheard_is_called_once(running):
    table = await running.game()
    del running.chat.channels[table.channel.id]
    running.run_out(table)
    running.ring()
    await until(lambda: running.column(table, "wake") is None)
    assert running.beans(table) == REFUNDED
    assert (running.calls("PATCH", table), running.calls("POST", table)) == (1, 0)


async def test_with_a_permission_gone_for_good_nobody_times_out_and_the_beans_come_back(running):
    table = await running.game()
    table.channel.permissions.view_channel = False
    await change_by_the_channel(running, table)
    await fails_to_show(running, table)
    running.run_out(table)
    await retry_until_given_up(running, table)
    stored = running.stored(table)
    assert (stored.closure, stored.game.decision) == (Closure.UNREACHABLE, 1)
    assert running.beans(table) == REFUNDED
    assert running.calls("PATCH", table) + running.calls("POST", table) <= MAX_FAILURES


async def test_with_a_permission_given_back_the_game_goes_on(running):
    table = await running.game()
    table.channel.permissions.view_channel = False
    await change_by_the_channel(running, table)
    await fails_to_show(running, table)
    table.channel.permissions.view_channel = True
    running.retry_now(table)
    await table.shows(1)


async def test_a_buried_board_that_may_not_be_posted_again_plays_on_where_it_is(running):
    table = await running.game()
    table.channel.permissions.send_messages = False
    for _ in range(8):
        await running.chat.post(table.channel, {"content": "Lunch?"}, table.people[0])
    await fails_to_show(running, table)
    for decision in (1, 2, 3):
        await table.move()
        await table.shows(decision)
    assert running.calls("POST", table) == 1


async def test_impatient_clicks_in_an_outage_do_not_get_the_game_cancelled(running):
    table = await running.game()
    outage = running.standin.fail(through(table), 503)
    await change_by_the_channel(running, table)
    async with asyncio.timeout(PATIENCE):
        while outage.hits <= MAX_FAILURES + 1:
            await table.press(table.waiting, "roll")
    await outage.release()
    running.retry_now(table)
    await running.settled(table)
    assert running.stored(table).phase is Phase.PLAYING
