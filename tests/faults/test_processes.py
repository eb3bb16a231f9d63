"""Two real processes share one PostgreSQL database, and each runs its own shards."""

import asyncio
import random

import discord
import pytest
import pytest_asyncio

from bot.tables.model import Autopilot
from tests.faults.kills import Game
from tests.support.databases import empty_database
from tests.support.running_bot import run_bot
from tests.support.standin.chat import text_of
from tests.support.standin.player import Player
from tests.support.standin.process import until

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.only_on("postgres")]

LOW, HIGH = range(2), range(2, 4)
DUEL = {"mode": "duel", "planes": 1}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(kind_of_database):
    """`running.bot` is the process of the high shards."""
    with empty_database(kind_of_database, None) as location:
        async with run_bot(location, shards=4, start=False) as running:
            running.low = await running.start(LOW)
            await running.start(HIGH)
            yield running
    assert "Traceback" not in running.low.output + running.bot.output


async def game_on(running, shard):
    return await running.game(await running.table(shard=shard), **DUEL)


async def test_each_process_logs_in_its_own_shards_and_only_the_first_sends_the_commands(running):
    sessions = running.standin.gateway.sessions.values()
    assert [session.identity["shard"] for session in sessions] == [[0, 4], [1, 4], [2, 4], [3, 4]]
    syncing = [method for method, path in running.standin.requests if path.endswith("/commands")]
    assert syncing == ["GET", "PUT"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--shards=1-2", "--shard-count=4"], "already runs these shards: 1, 2."),
        (["--shards=4-7", "--shard-count=8"], "run with --shard-count 4."),
    ],
)
async def test_a_third_process_that_does_not_fit_stops_before_it_calls_discord(running, options, words):
    calls = len(running.standin.requests)
    third = await running.launch("run", *options)
    assert await third.exit_code() == 1
    (line,) = third.output.splitlines()
    assert words in line
    assert len(running.standin.requests) == calls


async def test_a_clock_runs_only_in_the_process_that_owns_its_server(running):
    low, high = await game_on(running, 1), await game_on(running, 3)
    await running.kill()
    before = running.stored(high)
    running.bot = running.low
    await running.reach_deadline(high, low)
    await until(lambda: Autopilot.TIMED_OUT in [seat.autopilot for seat in running.stored(low).seats])
    await running.up_to_date(low)
    assert running.stored(high).version == before.version
    assert running.sql("SELECT id FROM servers WHERE removed IS NOT NULL") == []

    await running.start(HIGH)
    await until(lambda: running.stored(high).version > before.version)
    assert running.stored(high).seats == before.seats


async def test_what_one_process_keeps_outside_servers_is_erased_by_the_one_that_runs_shard_0(running):
    channel = running.chat.add_outside(discord.ChannelType.text)
    channel.server += (3 - running.standin.gateway.shard_of(channel.server)) % 4 << 22
    ann = Player(running, "Ann", channel)
    assert "with 1 unit" in text_of(await ann.fill("los scene", scene="A: inf at 9,9"))
    assert "Your erasure is recorded" in (await ann.click(await ann.command("privacy erase"))).told
    await until(lambda: not running.sql("SELECT 1 FROM erasures"))
    assert running.sql("SELECT 1 FROM battlefields") == []


async def test_one_is_killed_in_play_and_the_other_plays_on_and_no_game_is_lost(running):
    rng = random.Random(1)
    games = {shard: Game(running, await game_on(running, shard)) for shard in (*LOW, *HIGH)}
    playing = {shard: asyncio.create_task(game.play(rng)) for shard, game in games.items()}
    early_move = f"SELECT 1 FROM steps WHERE table_id = {games[2].table.id} AND first >= 3"
    await running.bot.control("kill_at_commit", "after", early_move)
    await running.bot.exit_code()
    for shard in HIGH:
        playing[shard].cancel()
    assert not games[2].table.is_over
    await asyncio.gather(*(playing[shard] for shard in LOW))
    for game in games.values():
        game.check()

    await running.start(HIGH)
    for shard in HIGH:
        await running.up_to_date(games[shard].table)
    await asyncio.gather(*(games[shard].play(rng) for shard in HIGH))
    for game in games.values():
        game.check()
        assert len(running.transfers(game.table, "payout")) == 1
