"""The time, from the clock that a simulated server can move."""

import discord


def now() -> float:
    return discord.utils.utcnow().timestamp()
