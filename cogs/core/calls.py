"""Calls to Discord, which may fail or never end."""

import asyncio
import logging
from collections.abc import Awaitable
from http import HTTPStatus
from typing import TypeVar

import aiohttp
import discord

from bot.db.errors import StorageError

T = TypeVar("T")

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""All the ways in which a call can fail. A timeout is an `OSError`."""

_NOT_OUR_FAULT = (discord.NotFound, discord.DiscordServerError, aiohttp.ClientError, TimeoutError)
_SECONDS_FOR_A_CALL = 15

_log = logging.getLogger(__name__)


async def timed(call: Awaitable[T], through: discord.PartialMessageable | discord.Guild | None = None) -> T:
    """discord.py can sit out a rate limit for as long as Discord likes.

    `through` is the channel or server of a call that is not made with an interaction's token.
    """
    try:
        async with asyncio.timeout(_SECONDS_FOR_A_CALL):
            return await call
    except TimeoutError:
        # The call that meets a global rate limit shuts this gate on all others, and opens it only if it is
        # left to wake. It is private to discord.py, whose minor version is pinned for that reason.
        if through:
            through._state.http._global_over.set()
        raise


def is_final(error: BaseException) -> bool:
    """Whether Discord has refused the call itself, so that making it again would not help."""
    is_passing = isinstance(error, discord.DiscordServerError)
    return (
        isinstance(error, discord.HTTPException)
        and not is_passing
        and error.status != HTTPStatus.TOO_MANY_REQUESTS
    )


def log_failure(subject: str, error: BaseException) -> None:
    """With a traceback only where the cause may be this program, and not the disk or Discord."""
    if isinstance(error, StorageError):
        _log.error("%s failed: %s", subject, error)
    elif isinstance(error, _NOT_OUR_FAULT):
        _log.error("%s failed: %r", subject, error)
    else:
        _log.error("%s failed", subject, exc_info=error)
