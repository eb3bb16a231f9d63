"""Speed, processor time, memory and disk of the real `wingbean run` with 500 live tables. Linux only.

It measures the release, this checkout on SQLite, and this checkout on PostgreSQL if TEST_DATABASE_URL is set.
For processor time they take turns every few seconds, as a virtual machine's speed drifts.

Clicks go out on a fixed schedule, however late the answers are, and are timed from when they were due.
A reply is what the player sees: the new board, or a private reason. A deferral only acknowledges.
The stand-in and the players run in this process, on the same cores as the bot.
"""

import argparse
import asyncio
import gc
import math
import os
import platform
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from tests.support.databases import POSTGRES_URL, empty_database, findings
from tests.support.running_bot import RunningBot
from tests.support.standin.guard import allow_only_loopback
from tests.support.standin.process import THIS_CHECKOUT
from tests.support.standin.server import StandIn
from tools.bench._players import Players
from tools.bench._processes import megabytes, postgres_server, processor_seconds
from tools.bench._release import RELEASE, check_out

PARTS = ("size", "processor", "steady", "speed", "memory", "overload")
BUILDS = {"release": RELEASE, "sqlite": "this checkout", "postgres": "this checkout on PostgreSQL"}
ALONE, ON_POSTGRES = ("size", "steady", "speed", "memory", "overload"), ("steady", "speed")

EASY_RATE, STEADY_RATE, RATE, OVERLOAD_RATE = 40, 100, 200, 300
GAMES = 8
WARMING_CLICKS = 1500
SECONDS_IN_A_TURN = 5
MEMORY_CLICKS_A_SECOND, MEMORY_READINGS = 400, 4
FLAT_WITHIN = 1.05


def spread(label, seconds):
    """Print the times, where None is never, and give their p99 and their worst in milliseconds."""
    ms = sorted(math.inf if each is None else each * 1000 for each in seconds)
    median, p99, worst = ms[len(ms) // 2], ms[len(ms) * 99 // 100], ms[-1]
    print(f"    {label:<20} median {median:7.1f} ms, p99 {p99:7.1f} ms, worst {worst:7.1f} ms")
    return p99, worst


def replies(clicks):
    return [click.replied.result() if click.replied.done() else None for click in clicks]


def describe_costs(costs, clicks):
    each = (f"{name} {cost / len(clicks):.2f} ms" for name, cost in costs.items())
    print(f"    a click              {', '.join(each)}")


def narrowest_board(pictures):
    kinds = (f"{count:,} {kind} of {width} px" for (kind, width), count in pictures.most_common())
    print(f"    boards               {', '.join(kinds)}")
    return min(width for _kind, width in pictures)


class Measures:
    """Each part prints what it saw, and gives its row of the summary and whether that meets the target."""

    def __init__(self, running, seconds):
        self.players = Players(running.chat)
        self.running, self._pid = running, running.bot.process.pid
        self._seconds = seconds
        self._idle = megabytes(self._pid)
        self._turns_clicks, self._turns_costs, self._turns_pictures = [], Counter(), Counter()

    async def warm(self):
        """Sprites and names are drawn once for a busy bot's boards, and once for a quiet one's."""
        await self.players.open()
        for at_once in (10, 1):
            await self.players.without_pause(WARMING_CLICKS, at_once)

    async def size(self):
        print(f"  {GAMES} four-player games, with their players' accounts, indexes and ledger")
        before = self._bytes_stored()
        await self.players.whole_games(GAMES)
        each = (self._bytes_stored() - before) / GAMES
        return f"{each / 1000:.1f} KB a finished game", each <= 10_000

    async def take_a_turn(self):
        processes = {"the bot": self._pid, "the stand-in": os.getpid()}
        if not isinstance(self.running.location, Path):
            processes["PostgreSQL"] = postgres_server(self.running.sql("SELECT pg_backend_pid()")[0][0])
        clicks, costs = await self._costs(processes, EASY_RATE, SECONDS_IN_A_TURN)
        self._turns_clicks += clicks
        self._turns_costs.update(costs)
        self._turns_pictures += self.running.chat.pictures

    @property
    def cost(self):
        """Milliseconds of processor time a click, over all of its turns."""
        return self._turns_costs["the bot"] / len(self._turns_clicks)

    def processor(self, release):
        clicks = self._turns_clicks
        describe_costs(self._turns_costs, clicks)
        spread("reply", replies(clicks))
        narrowest_board(self._turns_pictures)
        row = f"{self.cost:.1f} ms a click at {EASY_RATE} a second"
        if server := self._turns_costs["PostgreSQL"]:
            return f"{row}, and {server / len(clicks):.1f} ms in the database server", None
        if release in (None, self):
            return row, None
        share = self.cost / release.cost
        return f"{row}, {share:.0%} of {RELEASE}'s", share <= 0.5

    async def speed(self):
        return await self._replies_at(RATE)

    async def steady(self):
        row, _is_met = await self._replies_at(STEADY_RATE)
        return row, None

    async def _replies_at(self, rate):
        print(f"  {rate} clicks a second for {self._seconds} s")
        nothing = await self.players.at_rate(self.players.click_on_nothing, rate, self._seconds // 10)
        spread("baseline: no work", replies(nothing))
        processes = {"the bot": self._pid, "the stand-in": os.getpid()}
        clicks, costs = await self._costs(processes, rate, self._seconds)
        describe_costs(costs, clicks)
        p99, worst = spread("reply", replies(clicks))
        width = narrowest_board(self.running.chat.pictures)
        row = f"p99 {p99:,.0f} ms at {rate} a second, boards from {width} px"
        return row, p99 <= 250 and worst <= 3000 and width >= 640

    async def memory(self):
        clicks = self._seconds * MEMORY_CLICKS_A_SECOND // MEMORY_READINGS
        print(f"  memory over {clicks * MEMORY_READINGS:,} more clicks, as fast as they are answered")
        readings, start = [megabytes(self._pid)], time.perf_counter()
        for _ in range(MEMORY_READINGS):
            await self.players.without_pause(clicks)
            readings.append(megabytes(self._pid))
        rate, peak = clicks * MEMORY_READINGS / (time.perf_counter() - start), megabytes(self._pid, "VmHWM")
        series = ", ".join(f"{each:.0f}" for each in readings)
        print(f"    baseline: no tables  {self._idle:.0f} MB")
        print(f"    500 tables           {series} MB, peak {peak:.0f} MB, at {rate:.0f} clicks a second")
        row = f"{readings[0]:.0f} MB, then {readings[-1]:.0f} MB"
        return row, peak <= 250 and readings[-1] <= readings[0] * FLAT_WITHIN

    async def overload(self):
        print(f"  {OVERLOAD_RATE} clicks a second for {self._seconds} s")
        start = time.perf_counter()
        clicks = await self.players.at_rate(self.players.click, OVERLOAD_RATE, self._seconds)
        _p99, worst = spread("acknowledgement", [click.acknowledged for click in clicks])
        _p99, latest = spread("reply", replies(clicks))
        print(f"    {sum(bool(click.private) for click in clicks):,} of {len(clicks):,} were second presses")
        narrowest_board(self.running.chat.pictures)
        print(f"    peak memory {megabytes(self._pid, 'VmHWM'):.0f} MB")
        row = f"acknowledged within {worst / 1000:.1f} s at {OVERLOAD_RATE} a second"
        if latest == math.inf:
            return f"{row}, and some never answered", False
        drained = max(click.sent + click.replied.result() for click in clicks) - start - self._seconds
        return f"{row}, boards within {latest / 1000:.1f} s, drained {drained:.1f} s after", worst <= 3000

    async def _costs(self, processes, rate, seconds):
        """The interactions, and each process's milliseconds for them all."""

        def used():
            return {
                name: time.process_time() if pid == os.getpid() else processor_seconds(pid)
                for name, pid in processes.items()
                if pid
            }

        before = used()
        clicks = await self.players.at_rate(self.players.click, rate, seconds)
        return clicks, {name: (after - before[name]) * 1000 for name, after in used().items()}

    def _bytes_stored(self):
        """Pages in use, with the room that is left in them."""
        pages, free, size = (
            self.running.sql(f"PRAGMA {name}")[0][0] for name in ("page_count", "freelist_count", "page_size")
        )
        return (pages - free) * size


@asynccontextmanager
async def started(build, checkout, seconds):
    async with StandIn() as standin, AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        location = stack.enter_context(
            empty_database("postgres" if build == "postgres" else "sqlite", folder)
        )
        running = RunningBot(standin, location, None, stack, checkout)
        await running.start()
        yield Measures(running, seconds)
        if build != "release":
            assert "ERROR" not in running.bot.output, running.bot.output
            assert findings(location) == []


async def measure_in_turns(checkouts, seconds):
    """Gives each build's row of the summary for processor time, with its verdict."""
    turns, builds, rows = seconds // 2 // SECONDS_IN_A_TURN, {}, {}
    print(f"processor time at {EASY_RATE} clicks a second, in {turns} turns of {SECONDS_IN_A_TURN} s each")
    async with AsyncExitStack() as stack:
        for build, checkout in checkouts.items():
            builds[build] = await stack.enter_async_context(started(build, checkout, seconds))
            await builds[build].warm()
        for measures in [*builds.values()] * turns:
            await measures.take_a_turn()
        for build, measures in builds.items():
            print(f"  {BUILDS[build]}")
            rows[build] = measures.processor(builds.get("release"))
    return rows


async def measure_alone(build, checkout, parts, seconds):
    """Gives each part's row of the summary, with its verdict."""
    print(BUILDS[build])
    async with started(build, checkout, seconds) as measures:
        rows = {"size": await measures.size()} if "size" in parts else {}
        if under_load := [part for part in parts if part != "size"]:
            await measures.warm()
            rows |= {part: await getattr(measures, part)() for part in under_load}
    return rows


def describe_machine():
    model = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    print(
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores,"
        f" Python {platform.python_version()}, load average {os.getloadavg()[0]:.1f} at the start"
    )


async def main(folder, options):
    describe_machine()
    parts = [part for part in PARTS if part in (options.parts or PARTS)]
    checkouts = {build: THIS_CHECKOUT for build in BUILDS if build in options.builds}
    if "release" in checkouts:
        checkouts["release"] = check_out(folder)
    if "postgres" in checkouts and not POSTGRES_URL:
        print("Going on WITHOUT PostgreSQL, as TEST_DATABASE_URL is not set")
        del checkouts["postgres"]
    checkouts = {build: checkout for build, checkout in checkouts.items() if checkout}
    results = {build: {} for build in checkouts}
    if "processor" in parts:
        for build, row in (await measure_in_turns(checkouts, options.seconds)).items():
            results[build]["processor"] = row
    for build, checkout in checkouts.items():
        if own := [part for part in (ON_POSTGRES if build == "postgres" else ALONE) if part in parts]:
            results[build] |= await measure_alone(build, checkout, own, options.seconds)
    is_missed = False
    for part in parts:
        print(f"{part}: {TARGETS[part]}")
        for build, rows in results.items():
            if part in rows:
                row, met = rows[part]
                verdict = {True: ": met", False: ": MISSED", None: ": not judged"}[met] * (build == "sqlite")
                is_missed |= build == "sqlite" and met is False
                print(f"  {BUILDS[build]:<28} {row}{verdict}")
    return not is_missed


TARGETS = {
    "size": "at most 10 KB",
    "processor": f"at most half of {RELEASE}'s",
    "steady": "none; it is the rate to plan on for a process",
    "speed": "p99 within 250 ms, none over 3 s, and every board at least 640 px wide",
    "memory": "within 250 MB, and flat to 5%",
    "overload": "each click acknowledged within 3 s, and each answered in the end",
}


def read_options():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--builds", nargs="+", choices=BUILDS, default=list(BUILDS))
    parser.add_argument("--seconds", type=int, default=60, help="of each load; the other lengths follow it")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    if options.seconds < 10:
        parser.error("--seconds must be at least 10")
    return options


if __name__ == "__main__":
    chosen = read_options()
    allow_only_loopback()
    sys.stdout.reconfigure(line_buffering=True)
    gc.disable()  # Its pauses here would be counted against the bot.
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if asyncio.run(main(Path(scratch), chosen)) else 1)
