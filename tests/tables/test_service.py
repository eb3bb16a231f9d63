import asyncio
from dataclasses import replace
from functools import partial

import pytest

from bot.games.flying import Item, Mode, Pilot, Roll, Use
from bot.members.accounts import Visitor
from bot.members.servers import ServerSettings
from bot.tables import controls, lobby
from bot.tables.model import Autopilot, Closure, Phase, Seat, Table, Terms
from bot.tables.refusals import RefusedError, Why
from bot.tables.storage.rows import career
from tests.support.positions import arrange


def refusals(outcomes):
    return [outcome.why for outcome in outcomes if isinstance(outcome, Exception)]


async def test_a_double_click_rolls_once(room):
    table = await room.start(await room.open())
    player = await room.in_turn(table)
    clicks = [room.tables.decide(table.id, player, 0, Roll()) for _ in range(2)]
    assert refusals(await asyncio.gather(*clicks, return_exceptions=True)) == [Why.STALE]
    assert (await room.snapshot(table.id)).table.game.state.dice_drawn == 1


async def test_a_double_yes_buys_once(room):
    table = await room.start(await room.open())
    player = await room.in_turn(table)
    clicks = [room.tables.decide(table.id, player, 0, Use(Item.SIX_DIE)) for _ in range(2)]
    assert refusals(await asyncio.gather(*clicks, return_exceptions=True)) == [Why.STALE]
    assert (await room.balance(player)).total == 2998


async def test_four_readys_at_once_start_one_game(room):
    table = await room.open(4)
    await asyncio.gather(*(room.ready(table, person) for person in room.people))
    assert (await room.snapshot(table.id)).table.phase is Phase.PLAYING
    assert [(await room.balance(person)).held for person in room.people] == [20] * 4


async def test_ready_on_terms_that_have_since_changed_is_refused(room):
    table = await room.open()
    await room.tables.change(table.id, room.people[1], partial(lobby.choose_multiplier, multiplier=8))
    with pytest.raises(RefusedError, match="TERMS_CHANGED"):
        await room.ready(table, room.people[0])


async def test_games_that_start_at_once_cannot_hold_the_same_beans(room):
    tables = [await room.open(stake=400) for _ in range(3)]
    await asyncio.gather(*(room.ready(table, person) for table in tables for person in room.people[:2]))
    phases = sorted([(await room.snapshot(table.id)).table.phase for table in tables])
    assert phases == [Phase.LOBBY, Phase.LOBBY, Phase.PLAYING]
    assert (await room.balance(room.people[0])).held == 1600


async def test_two_rematch_clicks_at_once_open_one_table(room):
    table = await room.start(await room.open(planes=1))
    for person in room.people[:2]:
        await room.tables.change(
            table.id, person, partial(controls.hand_over, kind=Autopilot.MANUAL, confirmed=True)
        )
    first, second = await asyncio.gather(
        *(room.tables.rematch(table.id, p, ServerSettings()) for p in room.people[:2])
    )
    assert first.id == second.id
    rematch = (await room.snapshot(first.id)).table
    assert (rematch.phase, rematch.stake) == (Phase.PLAYING, 5)


async def left_to_the_computer(room, table, *kinds):
    await room.start(table)
    for person, kind in zip(room.people, kinds, strict=False):
        await room.tables.change(table.id, person, partial(controls.hand_over, kind=kind, confirmed=True))


async def with_an_ace(room, players):
    table = await room.open(players, planes=1, items=False, house_stake=5)
    return await room.tables.change(table.id, room.people[0], partial(lobby.add_computer, pilot=Pilot.ACE))


async def test_a_rematch_that_would_be_for_other_stakes_waits_for_ready(room):
    table = await with_an_ace(room, 2)
    await left_to_the_computer(room, table, Autopilot.MANUAL, Autopilot.QUIT)
    rematch = await room.tables.rematch(table.id, room.people[0], ServerSettings())
    assert (table.stake, rematch.stake, rematch.phase) == (0, 5, Phase.LOBBY)


@pytest.mark.parametrize(
    ("settings", "stake"), [({"default_stake": 0}, 0), ({"default_stake": 3, "max_stake": 3}, 3)]
)
async def test_a_rematch_follows_the_servers_present_limits(room, settings, stake):
    table = await with_an_ace(room, 1)
    await left_to_the_computer(room, table, Autopilot.MANUAL)
    assert (await room.tables.rematch(table.id, room.people[0], ServerSettings(**settings))).stake == stake


async def test_those_who_come_back_for_a_rematch_get_their_teams_and_multipliers_back(room):
    table = await room.open(4, mode=Mode.PARTNERS, planes=1)
    table = await room.tables.change(table.id, room.people[3], partial(lobby.choose_multiplier, multiplier=4))
    await left_to_the_computer(room, table, *[Autopilot.QUIT] * 4)
    for place in (0, 2, 3, 1):
        rematch = await room.tables.rematch(table.id, room.people[place], ServerSettings())
    assert set(rematch.seats) == set(table.seats)


@pytest.mark.parametrize(("people", "wins"), [(1, 0), (2, 1)])
async def test_only_a_win_against_another_person_is_ranked(room, people, wins):
    table = await room.start(await (with_an_ace(room, 1) if people == 1 else room.open(planes=1)))
    await arrange(room.database, table.id, [55], [3])
    table = await room.tables.decide(table.id, room.people[0], table.game.decision, Roll())
    account = table.seat_in_turn.account
    assert (await career(room.database.reader, account)).wins == 1
    assert await room.database.reader.value("SELECT wins FROM accounts WHERE id = ?", (account,)) == wins


async def test_a_table_does_not_exist_for_another_server(room):
    table = await room.open()
    with pytest.raises(RefusedError, match="NO_SUCH_TABLE"):
        await room.tables.change(table.id, Visitor(2, 1, "Ann"), lobby.leave)
    with pytest.raises(RefusedError, match="NO_SUCH_TABLE"):
        await room.tables.close(table.id, 2, Closure.MODERATOR)


async def test_a_cancelled_game_returns_holds_and_item_payments_once(room):
    table = await room.start(await room.open())
    player = await room.in_turn(table)
    await room.tables.decide(table.id, player, 0, Use(Item.RADAR))
    await room.tables.close(table.id, table.server, Closure.MODERATOR)
    with pytest.raises(RefusedError, match="OVER"):
        await room.tables.close(table.id, table.server, Closure.MODERATOR)
    assert (await room.balance(player)).free == 3000


async def timed_out(room, table_id):
    await room.tables.expire(table_id)
    return any(seat.autopilot for seat in (await room.snapshot(table_id)).table.seats)


async def test_time_in_which_the_bot_was_down_is_given_back(room):
    table = await room.start(await room.open(pace=600))
    room.tables.outages.add(room.time + 100, room.time + 300)
    room.time += 600
    assert not await timed_out(room, table.id)
    await room.show(table.id)
    room.time += 199
    assert not await timed_out(room, table.id)
    room.time += 1
    assert await timed_out(room, table.id)


async def test_a_clock_does_not_run_out_on_a_turn_that_was_never_shown(room):
    table = await room.start(await room.open())
    await room.tables.decide(table.id, await room.in_turn(table), 0, Roll())
    room.time += 61
    assert not await timed_out(room, table.id)


async def test_flicking_a_switch_at_the_deadline_buys_no_time(room):
    table = await room.start(await room.open())
    waiting = room.people[0] if await room.in_turn(table) == room.people[1] else room.people[1]
    room.time += 60
    await room.tables.change(table.id, waiting, controls.switch_auto_roll)
    assert await timed_out(room, table.id)


HOUSE_GAME = Table(
    1, 1, 1, Terms(Mode.CLASSIC, stake=5, items=False, house_stake=5), (Seat(1), Seat(pilot=Pilot.ACE))
)


@pytest.mark.parametrize(
    ("change", "stake"),
    [
        ({}, 5),
        ({"terms": replace(HOUSE_GAME.terms, items=True)}, 0),
        ({"terms": replace(HOUSE_GAME.terms, stake=6)}, 0),
        ({"seats": (*HOUSE_GAME.seats, Seat(2))}, 0),
        ({"seats": (*HOUSE_GAME.seats, Seat(pilot=Pilot.NORMAL))}, 0),
        ({"seats": (*HOUSE_GAME.seats, Seat(pilot=Pilot.ACE))}, 5),
    ],
)
def test_the_house_plays_for_beans_only_on_its_own_terms(change, stake):
    assert replace(HOUSE_GAME, **change).stake == stake
