"""Calls to Discord, which may fail or never end."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""All the ways in which a call can fail. A timeout is an `OSError`."""

_SECONDS_FOR_A_CALL = 15


async def timed(call: Awaitable[T]) -> T:
    """discord.py can sit out a rate limit for as long as Discord likes."""
    async with asyncio.timeout(_SECONDS_FOR_A_CALL):
        return await call


async def timed_in(channel: discord.PartialMessageable, call: Awaitable[T]) -> T:
    """As `timed`, for a call through a channel and not with an interaction's token."""
    try:
        return await timed(call)
    except TimeoutError:
        # The call that meets a global rate limit shuts this gate on all others, and opens it only if it is
        # left to wake. Should the limit still hold, the next call shuts it again.
        channel._state.http._global_over.set()
        raise
