"""`kill -9`, 200 times, during moves, purchases and payouts. It stops at the first thing that is lost."""

import asyncio
import tempfile
from collections import Counter
from pathlib import Path

from tests.faults.kills import MOMENTS, kill_and_restart
from tests.support.running_bot import run_bot
from tests.support.standin.guard import allow_only_loopback

KILLS = 200
BOTS = 4
"""Side by side, each with a database of its own, as most of the time goes on starting."""


async def one_bot(folder, seed):
    async with run_bot(folder / str(seed)) as running:
        tally = await kill_and_restart(running, KILLS // BOTS, seed)
        audit = await running.launch("audit")
        assert await audit.exit_code() == 0, audit.output
        tally["payouts"] = running.sql("SELECT count(*) FROM tables WHERE phase = 'finished'")[0][0]
        tally["purchases"] = running.sql("SELECT count(*) FROM transfers WHERE reason = 'item'")[0][0]
    return tally


async def main(folder):
    tally = sum(await asyncio.gather(*(one_bot(folder, seed) for seed in range(BOTS))), Counter())
    print(f"{KILLS} kills among {tally.pop('purchases')} purchases and {tally.pop('payouts')} payouts")
    for moment in MOMENTS:
        met = (f"{count} {state}" for (aim, state), count in sorted(tally.items()) if aim == moment)
        print(f"aimed at a {moment}: {', '.join(met)}")
    print("nothing that was shown is lost, each game is paid once, and every audit is clean")


if __name__ == "__main__":
    allow_only_loopback()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
