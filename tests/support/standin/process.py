"""The real `wingbean` command, in a process of its own."""

import asyncio
import codecs
import json
import os
import re
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

# Only so that a test that would hang fails instead.
TIMEOUT = 90


class Checkout(NamedTuple):
    """A copy of the source, and what runs it against the stand-in."""

    root: Path = Path(__file__).parents[3]
    python: str = sys.executable
    launcher: str = "tests.support.standin.launcher"


THIS_CHECKOUT = Checkout()


async def until(condition):
    """Wait for `condition()` to give something true, and give that."""
    async with asyncio.timeout(TIMEOUT):
        while not (outcome := condition()):  # noqa: ASYNC110 (it may be watching a file)
            await asyncio.sleep(0.005)
    return outcome


class Wingbean:
    def __init__(self, process):
        self.process = process
        self.output = ""
        self._controls_sent = 0
        # All the time, as a process whose pipe is full blocks.
        self._listening = asyncio.create_task(self._listen())

    async def _listen(self):
        decoder = codecs.getincrementaldecoder("utf-8")()
        while data := await self.process.stdout.read(1 << 16):
            self.output += decoder.decode(data)

    async def says(self, pattern):
        """Wait until the output matches, and return the match."""
        await until(lambda: self._listening.done() or re.search(pattern, self.output))
        match = re.search(pattern, self.output)
        assert match, f"it ended without saying {pattern!r}:\n{self.output}"
        return match

    async def control(self, name, *arguments):
        """Call a method of `controls.Controls` in the process, and wait until it has returned."""
        self._controls_sent += 1
        self.process.stdin.write(json.dumps([self._controls_sent, name, *arguments]).encode() + b"\n")
        await self.says(f"control {self._controls_sent} done")

    async def exit_code(self):
        async with asyncio.timeout(TIMEOUT):
            await asyncio.shield(self._listening)
            return await self.process.wait()

    async def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return await self.exit_code()


@asynccontextmanager
async def wingbean(port, *arguments, checkout=THIS_CHECKOUT, **environment):
    """Run `wingbean ARGUMENT...` with Discord at this loopback port. It is killed at the end of the block."""
    process = await asyncio.create_subprocess_exec(
        *(checkout.python, "-P", "-m", checkout.launcher, str(port), *arguments),
        env={**os.environ, "PYTHONPATH": str(checkout.root), "PYTHONUTF8": "1", **environment},
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    running = Wingbean(process)
    try:
        yield running
    finally:
        if process.returncode is None:
            process.kill()
        await running.exit_code()
        process.stdin.close()
