"""What a test can do inside the bot's process. The launcher runs this, and the product knows nothing of it.

Each line of standard input is a JSON list: a number, a method of `Controls`, and its arguments.
"""

import asyncio
import json
import os
import re
import signal
import sqlite3
import threading
from collections import defaultdict
from functools import partial
from unittest.mock import AsyncMock, patch

from bot.db.connection import Connection
from bot.tables.storage import stakes
from cogs.core.bot import Bot
from cogs.core.clock import now
from cogs.flying.delivery import render_pool


def _say(line):
    os.write(1, f"{line}\n".encode())


class KillableConnection(sqlite3.Connection):
    target = None
    """A side, "before" or "after", and a pattern for a statement of the commit to be killed at."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self._side = None
        self.set_trace_callback(self._note)

    def _note(self, statement):
        if self.target and re.search(self.target[1], statement):
            self._side = self.target[0]

    def commit(self):
        if self._side == "before":
            os.kill(os.getpid(), signal.SIGKILL)
        super().commit()
        if self._side == "after":
            os.kill(os.getpid(), signal.SIGKILL)


class Controls:
    def __init__(self):
        self._bot = None
        self._held = defaultdict(threading.Event)
        self._patches = []

    def check_deadlines(self):
        self._bot.tables.alarm.ring_by(now())

    def set_constant(self, name, value):
        self._patch(patch(name, value))

    def hold_drawing(self):
        self._patch(patch.object(render_pool, "draw_board", self._holding("drawing", render_pool.draw_board)))

    def hold_database(self):
        """Reads and transactions wait on their threads, as they would for a slow disk."""
        call, holding = Connection.call, self._holding
        self._patch(
            patch.object(Connection, "call", lambda self, work: call(self, holding("database", work)))
        )

    def kill_at_commit(self, side, statement):
        KillableConnection.target = side, statement

    def split_payouts(self):
        """The bug that the kill tests must be able to find: a result is committed before its payments."""
        release = stakes.release

        def release_and_commit(tx, *arguments):
            release(tx, *arguments)
            tx._connection.commit()
            tx.run("BEGIN IMMEDIATE")
            tx.run("SAVEPOINT part")

        self._patch(patch.object(stakes, "release", release_and_commit))

    def reset(self):
        """Undo every patch, and let held work go on."""
        while self._patches:
            self._patches.pop().stop()
        while self._held:
            self._held.popitem()[1].set()

    def _patch(self, patcher):
        patcher.start()
        self._patches.append(patcher)

    def _holding(self, name, function):
        released = self._held[name]

        def hold(*args, **kwargs):
            _say(f"holding {name}")
            released.wait()
            return function(*args, **kwargs)

        return hold

    def listen(self, bot):
        async def on_shard_ready(shard):
            _say(f"shard {shard} is ready")

        self._bot = bot
        bot.add_listener(on_shard_ready)
        asyncio.get_running_loop().add_reader(0, self._read)

    def _read(self):
        lines = os.read(0, 1 << 16).splitlines()
        if not lines:  # The test's own process has gone.
            os._exit(1)
        for number, name, *arguments in map(json.loads, lines):
            getattr(self, name)(*arguments)
            _say(f"control {number} done")


def install(constants):
    for name, value in constants.items():
        patch(name, value).start()
    sqlite3.connect = partial(sqlite3.connect, factory=KillableConnection)
    # discord.py waits five seconds between shards, and two for more servers.
    Bot.before_identify_hook = AsyncMock()
    connect = Bot.connect

    async def connect_with_controls(bot):
        bot._connection.guild_ready_timeout = 0.1
        Controls().listen(bot)
        await connect(bot)

    Bot.connect = connect_with_controls
