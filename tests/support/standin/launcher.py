"""`python -m tests.support.standin.launcher PORT ARGUMENT...` is `wingbean` with Discord at that port.

STANDIN_CONSTANTS, a JSON object such as {"module.NAME": 1}, shortens waits that a test cannot sit out.
With it, SIGUSR1 makes the bot look at its deadlines, for a test that has aged a row.
"""

import asyncio
import json
import os
import signal
import sys
from unittest.mock import patch

from tests.support.standin.guard import allow_only_loopback


def _hurry(constants):
    from cogs.core.bot import Bot
    from cogs.core.clock import now

    for name, value in constants.items():
        patch(name, value).start()
    connect = Bot.connect

    async def connect_in_a_hurry(bot):
        bot._connection.guild_ready_timeout = 0.1
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, lambda: bot.tables.alarm.ring_by(now()))
        await connect(bot)

    Bot.connect = connect_in_a_hurry


def main():
    allow_only_loopback()

    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    from bot import cli

    port = int(sys.argv.pop(1))
    Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    # discord.py falls back on this address, whatever /gateway/bot told it.
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    if constants := os.environ.get("STANDIN_CONSTANTS"):
        _hurry(json.loads(constants))
    cli.main()


if __name__ == "__main__":
    main()
