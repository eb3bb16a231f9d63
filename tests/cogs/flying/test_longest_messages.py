"""The longest messages that a table can have, in every language."""

import random
from dataclasses import replace

import pytest
from discord import ComponentType

from bot.games.flying import (
    COLOURS,
    Casualty,
    Colour,
    Item,
    Leg,
    LegKind,
    Mode,
    Move,
    Rolled,
    Status,
    Used,
)
from bot.members.accounts import Member
from bot.tables import starting
from bot.tables.model import Autopilot, Clock, Phase, Seat, Table, Throw, Turn
from bot.tables.snapshots import Snapshot
from bot.tables.storage.rows import Posting
from bot.tables.terms import Terms
from bot.text.languages import language, language_codes
from cogs.core.content import card, container
from cogs.core.executors import ThreadExecutor
from cogs.flying.views import narration, rules
from cogs.flying.views.game import game_parts
from cogs.flying.views.lobby import lobby_parts
from cogs.flying.views.result import result_parts
from cogs.flying.views.words import Names

pytestmark = pytest.mark.parametrize("code", language_codes())

PLANES = ((12, 20, 30, 40), (5, 6, 7, 8), (53, 44, 45, 46), (27, 31, 43, 44))
CARNAGE = Move(
    0,
    (Leg(LegKind.WALK, 12, 14), Leg(LegKind.JUMP, 14, 18), Leg(LegKind.FLIGHT, 18, 30)),
    PLANES,
    tuple(Casualty(colour, 0, 5) for colour in COLOURS[1:]),
)


def longest(mode):
    seats = tuple(Seat(n, multiplier=8, team=n % 2, ready=n > 1) for n in range(1, 5))
    table = Table(10**9, 1, 1, Terms(mode, stake=1_000_000, pace=86_399), seats, clock=Clock(0, 2e9, 1))
    return Snapshot(table, Posting(), {n: Member(n, n, "*" * 32) for n in range(1, 5)})


def in_play(snapshot):
    table = starting.start(snapshot.table, bytes(32), random.Random(0))
    die = Rolled(Colour.RED, (6, 6), Item.POWER_UNIT)
    flare = Used(Colour.RED, Item.FLARE, dazzled=COLOURS[1:])
    log = tuple(
        Turn(n, 0, COLOURS[n % 4], True, flare, (Throw(die, CARNAGE._replace(crashed=True)),) * 4)
        for n in range(7)
    )
    state = table.game.state._replace(
        planes=PLANES, turn=Colour.RED, roll=2, statuses=(Status(None, True, 3),) * 4
    )
    seats = [
        replace(seat, autopilot=Autopilot.MANUAL, auto_roll=True, faces=(999,) * 6) for seat in table.seats
    ]
    seats[0] = replace(seats[0], autopilot=None)
    return replace(
        snapshot,
        table=replace(table, seats=tuple(seats), game=replace(table.game, state=state, log=log, die=die)),
    )


def boxed(parts):
    return card(container(*parts)).view


def walk(parts):
    for part in parts:
        yield part
        yield from walk(part.get("components", ()))


def assert_fits(view):
    parts = list(walk(view.to_components()))
    assert sum(len(part.get("content", "")) for part in parts) <= 4000
    assert len(parts) < 40
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(set(ids)) == len(ids)
    assert max(map(len, ids)) <= 100
    for part in parts:
        assert len(part.get("label", "")) <= 80
        assert len(part.get("placeholder", "")) <= 150
        assert part["type"] != ComponentType.action_row.value or len(part["components"]) <= 5
        for option in part.get("options", ()):
            assert len(option["label"]) <= 100
            assert len(option.get("description", "")) <= 100


@pytest.mark.parametrize("mode", [Mode.CLASSIC, Mode.SHOULDER])
def test_the_longest_lobby_game_and_result_fit(code, mode):
    _, waiting = language(code), longest(mode)
    assert_fits(boxed(lobby_parts(_, waiting, dict.fromkeys(range(1, 5), 10**9))))
    assert_fits(
        boxed(
            lobby_parts(_, replace(waiting, table=replace(waiting.table, seats=waiting.table.seats[:1])), {})
        )
    )

    playing = in_play(waiting)
    game = playing.table.game
    assert_fits(boxed(game_parts(_, playing)))
    assert len(narration.move_label(_, Names(_, playing), Colour.RED, CARNAGE)) <= 80
    assert len(narration.alt_text(_, Names(_, playing), game.state)) < 1024

    game = replace(game, secret="f" * 64, state=game.state._replace(winners=COLOURS[: 1 + mode.has_teams]))
    assert_fits(
        boxed(
            result_parts(_, replace(playing, table=replace(playing.table, phase=Phase.FINISHED, game=game)))
        )
    )


async def test_every_rules_page_fits(code):
    threads = ThreadExecutor("rules", threads=1, places=1)
    for topic in rules.TOPICS:
        assert_fits((await rules.page(language(code), topic, threads)).view)
