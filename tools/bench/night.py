"""A game night of 64 on the real process: its busiest moments, beside Discord's rate limits."""

import asyncio
import re
import sys
import tempfile
import time
from bisect import bisect_left
from pathlib import Path

from tests.support.running_bot import run_bot
from tests.support.standin.guard import allow_only_loopback
from tests.support.standin.night import Night
from tests.support.standin.process import until

PLAYERS, TABLES, ROUNDS = 64, 16, 3
LATENCY = 0.1
LIMITS = {
    "all calls": (r"^\w+ /()(?:channels|guilds)/", 50, 1),
    "posts in a channel": (r"^POST /channels/(\d+)/messages", 5, 5),
    "edits in a channel": (r"^PATCH /channels/(\d+)/", 5, 5),
    "threads in a channel": (r"^POST /channels/(\d+)/threads", 50, 300),
}
"""The calls, and how many are allowed in how many seconds. Discord publishes only the first."""


async def finish(running, table):
    """After one move, each player hands over to the autopilot, so all the games end together."""
    await table.play()
    for person in table.people:
        await asyncio.sleep(0.5)
        if running.stored(table).is_open and (asked := (await table.hand_over(person)).private):
            await table.click(person, "autopilot", asked[0])


async def main(folder):
    # With no constants shortened: the breaks are the real ones.
    async with run_bot(folder / "night.db", constants=None) as running:
        standin, (channel,) = running.standin, await running.chat.add_server()
        await asyncio.sleep(3)  # discord.py waits two seconds for more servers before it is ready.
        standin.latency = LATENCY
        night = await Night(running.chat, channel, PLAYERS).open(preset="quick", rounds=ROUNDS, prize=1000)
        await night.start_round()
        for number in range(1, ROUNDS + 1):
            await until(lambda: running.sql("SELECT 1 FROM tables WHERE round = ?", number))  # noqa: B023
            began = time.perf_counter()
            tables = await night.tables_shown(number, TABLES)
            print(f"Round {number}: {len(tables)} threads and boards in {time.perf_counter() - began:.1f} s")
            assert sorted(p["id"] for table in tables for p in table.people) == [
                p["id"] for p in night.people
            ]
            await asyncio.gather(*(finish(running, table) for table in tables))
        await until(lambda: "Final standings" in night.text)
        pairs = (
            "SELECT 1 FROM seats AS a JOIN seats AS b ON a.table_id = b.table_id AND a.account < b.account"
            " GROUP BY a.account, b.account HAVING count(*) > 1"
        )
        slowest = max(each.acknowledged for each in running.chat.interactions.values())
        print(f"Pairs who met twice: {len(running.sql(pairs))}. Slowest acknowledgement: {slowest:.2f} s")
        kept = [is_kept(name, standin, *limit) for name, limit in LIMITS.items()]
        return all(kept)


def is_kept(name, standin, calls, most, seconds):
    buckets = {}
    for moment, (method, path) in zip(standin.request_times, standin.requests, strict=True):
        if found := re.search(calls, f"{method} {path}"):
            buckets.setdefault(found[1], []).append(moment)
    peak = max(
        bisect_left(times, start + seconds) - n for times in buckets.values() for n, start in enumerate(times)
    )
    print(
        f"{name}: at most {peak} in {seconds} s, of {most} allowed; {sum(map(len, buckets.values()))} in all"
    )
    return peak <= most


if __name__ == "__main__":
    allow_only_loopback()
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if asyncio.run(main(Path(scratch))) else 1)
