"""Click to reply, and memory, of the real `wingbean run` process with 500 live tables. Linux only.

Clicks go out on a fixed schedule, however late the answers are, and are timed from when they were due.
A reply is what the player sees: the new board, or a private reason. A deferral only acknowledges.
The stand-in and the players run in this process, on the same cores as the bot.

    python -m tools.bench.load [speed] [processor] [memory] [overload]
"""

import asyncio
import gc
import os
import platform
import random
import re
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

from tests.support.running_bot import run_bot
from tests.support.standin.chat import buttons_of
from tests.support.standin.guard import allow_only_loopback
from tests.support.standin.process import TIMEOUT
from tests.support.standin.table import Table

SERVERS, TABLES_IN_EACH = 50, 10
RATE, SECONDS = 100, 60
LOWER_RATE, EASY_RATE = 70, 20
MEMORY_CLICKS, MEMORY_READINGS = 50_000, 5
FLAT_WITHIN = 1.05


class Players:
    """Staked games of two to four players and one to four planes. A new one replaces each that ends."""

    def __init__(self, chat):
        self._chat = chat
        self._rng = random.Random(1)
        self._waiting = deque()
        self._busy = {}
        self._tasks = set()

    async def open(self):
        for _ in range(SERVERS):
            await asyncio.gather(*map(self._start, await self._chat.add_server(TABLES_IN_EACH)))

    async def _start(self, channel):
        channel.messages.clear()
        table = Table(self._chat, channel, self._rng.randint(2, 4))
        self._waiting.append(await table.start(planes=self._rng.randint(1, 4), stake=1, pace=300))

    async def click(self):
        """At the table that has waited longest. If all are waiting for the bot, somebody presses again."""
        table = self._waiting.popleft() if self._waiting else self._rng.choice(list(self._busy))
        if table in self._busy:
            return await self._chat.click(*self._busy[table])
        board = table.board
        button = self._rng.choice(table.buttons("roll|move", board))
        self._busy[table] = (table.in_turn, table.channel, board, button)
        click = await self._chat.click(*self._busy[table])
        # The clock may be the one to show the move, through the channel.
        table.channel.on_edit = lambda board: button in buttons_of(board) or click.note_reply(board)
        click.replied.add_done_callback(lambda _: self._free(table))
        return click

    async def click_on_nothing(self):
        """The baseline: No, which is answered with neither a commit nor a picture."""
        table = self._rng.choice(self._waiting)
        return await self._chat.click(table.people[0], table.channel, table.board, f"fly:{table.id}:no")

    def _free(self, table):
        del self._busy[table]
        if table.is_over:
            task = asyncio.create_task(self._start(table.channel))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        else:
            self._waiting.append(table)

    async def at_rate(self, click, rate, seconds):
        """Gives every interaction of that time, with those that opened new tables."""
        self._chat.interactions.clear()
        gc.collect()
        start = time.perf_counter()
        for number in range(rate * seconds):
            due = start + number / rate
            await asyncio.sleep(due - time.perf_counter())
            (await click()).sent = due
        return await self._answered()

    async def without_pause(self, clicks, at_once=10):
        async def player():
            for _ in range(clicks // at_once):
                await asyncio.wait_for(asyncio.shield((await self.click()).replied), TIMEOUT)

        self._chat.interactions.clear()
        await asyncio.gather(*(player() for _ in range(at_once)))
        await self._answered()

    async def _answered(self):
        await asyncio.wait([each.replied for each in self._chat.interactions.values()], timeout=TIMEOUT)
        await asyncio.gather(*self._tasks)
        return list(self._chat.interactions.values())


def megabytes(bot, field="VmRSS"):
    return (
        int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{bot.process.pid}/status").read_text())[1])
        * 1024
        / 1e6
    )


def processor_seconds(bot):
    user, system = Path(f"/proc/{bot.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def spread(label, seconds):
    """Print the times, where None is never, and give their p99 and their worst in milliseconds."""
    ms = sorted(float("inf") if each is None else each * 1000 for each in seconds)
    median, p99, worst = ms[len(ms) // 2], ms[len(ms) * 99 // 100], ms[-1]
    print(f"  {label:<22} median {median:7.1f} ms, p99 {p99:7.1f} ms, worst {worst:7.1f} ms")
    return p99, worst


def replies(clicks):
    return [click.replied.result() if click.replied.done() else None for click in clicks]


def verdict(target, met):
    print(f"  {target}: {'met' if met else 'MISSED'}", flush=True)
    return met


async def measure_speed(players):
    print(f"{RATE} clicks a second for {SECONDS} s")
    spread("baseline: no work", replies(await players.at_rate(players.click_on_nothing, RATE, SECONDS // 6)))
    spread(
        f"reply at {LOWER_RATE} a second",
        replies(await players.at_rate(players.click, LOWER_RATE, SECONDS // 3)),
    )
    p99, worst = spread("reply", replies(await players.at_rate(players.click, RATE, SECONDS)))
    return verdict("p99 within 250 ms, and none over 3 s", p99 <= 250 and worst <= 3000)


async def measure_processor(players, bot):
    print(f"processor time at {EASY_RATE} clicks a second for {SECONDS // 3} s")
    await players.at_rate(players.click, EASY_RATE, SECONDS // 3)  # Backdrops and sprites are drawn once.
    for label, click in (("baseline: no work", players.click_on_nothing), ("a move", players.click)):
        before = processor_seconds(bot)
        clicks = await players.at_rate(click, EASY_RATE, SECONDS // 3)
        print(f"  {label:<22} {(processor_seconds(bot) - before) * 1000 / len(clicks):.1f} ms a click")
    return True


async def measure_overload(players):
    print(f"{3 * RATE} clicks a second for {SECONDS} s")
    spread(
        "baseline: no work", replies(await players.at_rate(players.click_on_nothing, 3 * RATE, SECONDS // 6))
    )
    clicks = await players.at_rate(players.click, 3 * RATE, SECONDS)
    _p99, worst = spread("acknowledgement", [click.acknowledged for click in clicks])
    spread("reply", replies(clicks))
    print(f"  {sum(bool(click.private) for click in clicks):,} of {len(clicks):,} were second presses")
    return verdict("each acknowledged within 3 s", worst <= 3000)


async def measure_memory(players, bot, idle):
    print(f"memory over {MEMORY_CLICKS:,} more clicks, as fast as they are answered")
    readings, start = [megabytes(bot)], time.perf_counter()
    for _ in range(MEMORY_READINGS):
        await players.without_pause(MEMORY_CLICKS // MEMORY_READINGS)
        readings.append(megabytes(bot))
    rate, peak = MEMORY_CLICKS / (time.perf_counter() - start), megabytes(bot, "VmHWM")
    print(f"  baseline: no tables    {idle:.0f} MB")
    series = ", ".join(f"{each:.0f}" for each in readings)
    print(f"  500 tables             {series} MB, peak {peak:.0f} MB, at {rate:.0f} clicks a second")
    return verdict("within 250 MB, and flat to 5%", peak <= 250 and readings[-1] <= readings[0] * FLAT_WITHIN)


def describe_machine():
    model = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    print(
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores,"
        f" Python {platform.python_version()}, load average {os.getloadavg()[0]:.1f} at the start"
    )


async def main(folder, parts):
    describe_machine()
    async with run_bot(folder / "wingbean.db", constants=None) as running:
        players, idle = Players(running.chat), megabytes(running.bot)
        await players.open()
        measures = {
            "speed": lambda: measure_speed(players),
            "processor": lambda: measure_processor(players, running.bot),
            "memory": lambda: measure_memory(players, running.bot, idle),
            "overload": lambda: measure_overload(players),
        }
        met = [await measures[part]() for part in parts or measures]
        print(f"  peak memory {megabytes(running.bot, 'VmHWM'):.0f} MB")
        assert "ERROR" not in running.bot.output
    return all(met)


if __name__ == "__main__":
    allow_only_loopback()
    gc.disable()  # Its pauses here would be counted against the bot.
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if asyncio.run(main(Path(scratch), sys.argv[1:])) else 1)
