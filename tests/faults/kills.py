"""Games for beans, with the process killed outright at seeded moments."""

import asyncio
import random
import re
from collections import Counter
from contextlib import suppress

from bot.economy.audit import audit
from bot.tables.model import Phase
from tests.support.standin.process import until

MOMENTS = ("move", "purchase", "payout")
_TABLES = 4
_STAKE = 5


class Game:
    """A table's players, who remember what the bot has confirmed to them."""

    def __init__(self, running, table):
        self.running, self.table = running, table
        self.purchases = []
        self._steps = []

    async def play(self, rng):
        table = self.table
        while not table.is_over:
            decision = table.decision
            if rng.random() < 0.1 and (question := await self.ask_for_an_item()):
                await self.buy(question)
            else:
                await table.move()
            await until(lambda before=decision: table.decision != before)

    async def ask_for_an_item(self):
        if self.table.buttons(items := r"offer:\d+:(radar|six|power)"):
            return (await self.table.press(self.table.in_turn, items)).private[0]
        return None

    async def buy(self, question):
        self.purchases.append(await self.table.click(self.table.in_turn, "buy", question))

    def check(self):
        """Against the file as the kill left it."""
        running, table = self.running, self.table
        stored, steps = running.stored(table), running.steps(table)
        assert steps[: len(self._steps)] == self._steps, "the record was rewritten"
        self._steps = steps
        assert stored.game.decision == len(steps)
        if table.is_over:
            assert stored.phase is Phase.FINISHED, "a result that was shown is lost"
        else:
            assert stored.game.decision >= table.decision, "a move that was shown is lost"
        used = sum(step["action"] not in ("roll", "move") for step in steps)
        confirmed = sum(" used." in click.told for click in self.purchases)
        assert confirmed <= used == len(self._transfers("item")) <= len(self.purchases)
        planes_left = sum(stored.game.state.planes_left(seat.colour) for seat in stored.seats)
        assert self._transfers("payout") == ([] if stored.is_open else [planes_left * _STAKE])
        assert all(bool(held) == stored.is_open for _free, held in running.beans(table))
        if table.is_over:
            assert re.search(rf"pays .* = \*\*{planes_left * _STAKE}\b", table.text)

    def _transfers(self, reason):
        query = "SELECT amount FROM transfers WHERE table_id = ? AND reason = ?"
        return [amount for (amount,) in self.running.sql(query, self.table.id, reason)]


async def _new_game(running):
    return Game(running, await running.game(mode="duel", planes=2, stake=_STAKE))


async def _set_off(moment, game):
    """Send the click that the kill is aimed at, and give how many seconds its work may take."""
    table = game.table
    if moment == "purchase":
        await game.buy(await game.ask_for_an_item())
        return 0.12
    if moment == "payout":
        # The last to leave has the computer play the game out, and pay it, in one step.
        await table.press(table.waiting, "autopilot")
        player = table.in_turn
        question = (await table.press(player, "autopilot")).private[0]
        await table.click(player, "autopilot", question)
        return 0.3
    await table.move()
    return 0.12


async def kill_and_restart(running, kills, seed):
    """Gives a tally of what the kills met."""
    rng, tally, games = random.Random(seed), Counter(), []
    for kill in range(kills):
        games = [game for game in games if not game.table.is_over][:_TABLES]
        games += [await _new_game(running) for _ in range(_TABLES + 1 - len(games))]
        *others, target = games
        moment = MOMENTS[kill % len(MOMENTS)]
        playing = [asyncio.create_task(game.play(rng)) for game in others]
        await asyncio.sleep(rng.uniform(0.05, 0.3))
        await asyncio.sleep(rng.random() * await _set_off(moment, target))
        await running.kill()
        for task in playing:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
        assert "Traceback" not in running.bot.output

        for game in games:
            game.check()
        assert audit(running.path).findings == []
        aimed_at = running.stored(target.table)
        saved = not aimed_at.is_open if moment == "payout" else aimed_at.game.decision > 0
        shown = target.table.is_over if moment == "payout" else target.table.decision != 0
        tally[moment, "shown" if shown else "saved but not shown" if saved else "not saved"] += 1

        await running.start()
        for game in games:
            await running.settled(game.table)
            game.check()
        if moment == "payout" and aimed_at.is_open:
            await target.table.press(target.table.waiting, "back")
    return tally
