"""Telling Discord which commands there are, in each language."""

import hashlib
import json
import logging
from functools import partial

from discord import AppCommandType, Locale, app_commands
from discord.app_commands import TranslationContextLocation as Place
from discord.app_commands import TranslationContextTypes as Context
from discord.app_commands import locale_str
from discord.http import Route

from bot.db import facts
from bot.text.languages import language
from cogs.core.bot import Bot

_PROSE = (Place.command_description, Place.group_description, Place.parameter_description, Place.choice_name)
_OUR_TYPES = {kind.value for kind in (AppCommandType.chat_input, AppCommandType.user, AppCommandType.message)}

_log = logging.getLogger(__name__)


class CatalogueTranslator(app_commands.Translator):
    """Slash commands and their options keep their English names, so that anyone can quote them to anyone."""

    async def translate(self, string: locale_str, locale: Locale, context: Context) -> str | None:
        if context.location not in _PROSE and not isinstance(context.data, app_commands.ContextMenu):
            return None
        translated = language(locale.value)(string.message)
        return None if translated == string.message else translated


async def describe_commands(bot: Bot) -> list[dict[str, object]]:
    """The commands as Discord is sent them."""
    translator = CatalogueTranslator()
    return [await command.get_translated_payload(bot.tree, translator) for command in bot.tree.get_commands()]


async def sync_commands(bot: Bot) -> None:
    """Send Discord the commands if they have changed. Discord rations that call.

    The call replaces every command, and Discord refuses it if it leaves out an Activity's entry point.
    `CommandTree.sync` cannot send that type of command, so the list is sent through the client directly.
    """
    ours = await describe_commands(bot)
    route = partial(Route, path="/applications/{application_id}/commands", application_id=bot.application_id)
    registered = await bot.http.request(route("GET"), params={"with_localizations": "true"})
    kept = [command for command in registered if command["type"] not in _OUR_TYPES]
    # Another program run with the same token replaces the commands without our database knowing.
    is_registered = _names(registered) == _names(ours + kept)
    fact = f"commands:{bot.application_id}"
    digest = hashlib.sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
    if is_registered and await facts.recall(bot.database, fact) == digest:
        return
    await bot.http.request(route("PUT"), json=ours + kept)
    await facts.remember(bot.database, fact, digest)
    _log.info("commands synced: %d", len(ours))


def _names(commands: list[dict[str, object]]) -> set[tuple[object, object]]:
    """Return each command's type and name, which together identify it."""
    return {(command["type"], command["name"]) for command in commands}
