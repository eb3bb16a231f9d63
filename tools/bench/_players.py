"""The players at 500 tables, who click through the stand-in."""

import asyncio
import gc
import random
import time
from collections import deque

from tests.support.standin.chat import buttons_of
from tests.support.standin.process import TIMEOUT
from tests.support.standin.table import Table

SERVERS, TABLES_IN_EACH = 50, 10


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
        """The baseline: an unknown button, which is answered with neither a commit nor a picture."""
        table = self._rng.choice(self._waiting)
        return await self._chat.click(table.people[0], table.channel, table.board, f"fly:{table.id}:none")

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
        self._forget()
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

        self._forget()
        await asyncio.gather(*(player() for _ in range(at_once)))
        await self._answered()

    async def whole_games(self, games):
        """Of four players with four planes each, click by click, in a server of their own."""

        async def play(channel):
            table = await Table(self._chat, channel, 4).start(stake=1, pace=300)
            while not table.is_over:
                await table.play()

        await asyncio.gather(*map(play, await self._chat.add_server(games)))

    @property
    def are_all_answered(self):
        return not self._busy

    def _forget(self):
        self._chat.interactions.clear()
        self._chat.pictures.clear()
        gc.collect()

    async def _answered(self):
        await asyncio.wait([each.replied for each in self._chat.interactions.values()], timeout=TIMEOUT)
        await asyncio.gather(*self._tasks)
        return list(self._chat.interactions.values())
