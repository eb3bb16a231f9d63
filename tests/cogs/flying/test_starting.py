"""Removing a seat, and Start."""

import pytest

from tests.support.admin_commands import manager
from tests.support.chat_table import beans, open_table, pings, spend
from tests.support.server import post_buttons, private_reply


@pytest.fixture
async def table(server):
    """Ann has made it, and Bo and Cy have joined."""
    table = await open_table(server, planes=2)
    for member in (server.bo, server.cy):
        await table.press(member, "Join")
    return table


async def test_the_maker_or_a_moderator_removes_a_seat_and_nobody_else(server, table):
    assert "Only the table's maker" in private_reply(await table.choose(server.bo, "remove", "Remove Cy"))
    await table.choose(server.ann, "remove", "Remove Cy")
    await table.choose(manager(server), "remove", "Remove Ann")
    assert ["Ann" in table.text, "Bo" in table.text, "Cy" in table.text] == [False, True, False]
    await table.press(server.cy, "Join")
    await table.choose(server.bo, "remove", "Remove Cy")
    assert "Cy" not in table.text


async def test_someone_removed_twice_needs_an_invitation(server, table):
    await table.choose(server.ann, "remove", "Remove Cy")
    await table.press(server.cy, "Join")
    await table.choose(server.ann, "remove", "Remove Cy")
    assert "need an invitation" in private_reply(await table.press(server.cy, "Join"))
    await table.invite(server.ann, server.cy)
    await table.press(server.cy, "Ready")
    assert "✅ **Cy**" in table.text


async def test_start_warns_those_who_are_not_ready_and_then_goes_without_them_the_maker_too(server, table):
    assert "Nobody else is ready" in private_reply(await table.press(server.bo, "Start"))
    await table.press(server.cy, "Ready")
    await table.press(server.bo, "Start")
    assert "without Ann, unless they press Ready" in table.text
    assert pings(server.channel) == [["Ann"]]
    assert "about to start" in private_reply(await table.press(server.cy, "Start"))
    await server.env.advance_time(28)
    assert "Start" in table.labels
    await server.env.advance_time(3)
    assert "to roll" in table.text
    assert "Ann" not in table.text
    assert pings(server.channel) == []
    assert await beans(server, server.ann, server.bo, server.cy) == [(3000, 0), (2990, 10), (2990, 10)]


async def test_ready_during_the_warning_keeps_the_seat_and_starts_the_game(server, table):
    await table.press(server.cy, "Ready")
    await table.press(server.bo, "Start")
    await table.press(server.ann, "Ready")
    assert await beans(server, server.ann) == [(2990, 10)]


async def test_a_change_of_terms_calls_the_start_off(server, table):
    await table.press(server.cy, "Ready")
    await table.press(server.bo, "Start")
    await table.choose(server.ann, "multiplier", "×8")
    await server.env.advance_time(40)
    assert "Waiting for Ann, Bo, and Cy" in table.text
    assert pings(server.channel) == []


async def test_start_pressed_on_terms_that_have_since_changed_stakes_nobody(server, table):
    seen = (await table.stored()).terms_version
    await table.choose(server.cy, "stake", "Stake: 25 beans a plane")
    await table.press(server.cy, "Ready")
    old = await post_buttons(server, Start=f"fly:{table.id}:start:{seen}")
    assert "terms have changed" in private_reply(await table.press(server.bo, "Start", old))
    assert "⏳ **Bo**" in table.text


async def test_a_game_accepted_as_friendly_stays_so_when_one_person_is_left_with_the_house(server):
    table = await open_table(server, planes=2, items=False)
    await table.press(server.bo, "Join")
    await table.choose(server.ann, "computer", "Ace bot")
    await table.press(server.ann, "Start")
    await server.env.advance_time(31)
    assert "Ann to roll" in table.text
    assert await beans(server, server.ann) == [(3000, 0)]


async def test_teams_do_not_start_short(server):
    table = await open_table(server, mode="partners")
    for member in server.members[1:]:
        await table.press(member, "Join")
    for member in server.members[1:3]:
        await table.press(member, "Ready")
    assert "Each team needs two players who are ready" in private_reply(
        await table.press(server.ann, "Start")
    )


async def test_nobody_is_dropped_for_a_game_that_cannot_be_staked(server, table):
    await table.press(server.cy, "Ready")
    await table.press(server.bo, "Start")
    await spend(server, server.cy, 2995)
    await server.env.advance_time(31)
    assert "Cy lacks 5 beans" in table.text
    assert "⏳ **Ann**" in table.text
    assert "cannot put up the stake" in private_reply(await table.press(server.bo, "Start"))


async def test_a_start_survives_a_restart(server, table):
    await table.press(server.cy, "Ready")
    await table.press(server.bo, "Start")
    await server.restart()
    for _ in range(2):
        await server.env.advance_time(32)
    assert "to roll" in table.text
