"""Every interaction gets an answer, even one that is refused or fails."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.db.errors import StorageError
from cogs.core.bot import Interaction, member_language
from cogs.core.calls import FAILURES

NO_MENTIONS = discord.AllowedMentions.none()

_log = logging.getLogger(__name__)


class RefusalError(Exception):
    """Raise this under `answering` to tell the member privately why not."""


async def tell(interaction: Interaction, text: str | None = None, **message: Any) -> None:
    """Send a private reply, whether or not the interaction has been acknowledged."""
    if interaction.response.is_done():
        await interaction.followup.send(text or "", ephemeral=True, allowed_mentions=NO_MENTIONS, **message)
    else:
        await interaction.response.send_message(text, ephemeral=True, allowed_mentions=NO_MENTIONS, **message)


async def answer_error(interaction: Interaction, error: Exception) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    _ = member_language(interaction)
    if isinstance(error, RefusalError):
        text = str(error)
    else:
        log_failure(_subject(interaction), error)
        if isinstance(error, StorageError):
            text = _("I could not save that, so nothing has changed. Ask my host to check the disk.")
        else:
            text = _("Something went wrong on my side. Please try again.")
    try:
        await tell(interaction, text)
    except FAILURES as failure:
        _log.warning("%s unanswered: %r", _subject(interaction), failure)


def log_failure(subject: str, error: BaseException) -> None:
    """With a traceback only where the cause may be this program, and not the disk or Discord."""
    if isinstance(error, StorageError):
        _log.error("%s failed: %s", subject, error)
    elif isinstance(error, discord.NotFound | discord.DiscordServerError | aiohttp.ClientError):
        _log.error("%s failed: %r", subject, error)
    else:
        _log.error("%s failed", subject, exc_info=error)


@asynccontextmanager
async def answering(interaction: Interaction) -> AsyncIterator[None]:
    """Wrap each command, button and modal callback in this: discord.py only logs their exceptions."""
    try:
        yield
    except Exception as error:
        await answer_error(interaction, error)


def _subject(interaction: Interaction) -> str:
    """A feature may put a closer account of the action, such as its table, in `extras["subject"]`."""
    action = interaction.command.qualified_name if interaction.command else interaction.custom_id
    return str(interaction.extras.get("subject", f"server={interaction.guild_id} action={action}"))
