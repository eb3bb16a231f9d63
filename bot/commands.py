"""Telling Discord which commands there are, in each language."""

import hashlib
import json
import logging

from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Place
from discord.app_commands import TranslationContextTypes as Context
from discord.app_commands import locale_str

from bot.db import facts
from bot.text.languages import language
from cogs.core.bot import Bot

_PROSE = (Place.command_description, Place.group_description, Place.parameter_description, Place.choice_name)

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
    """Send the commands only if they have changed, as Discord rations that call."""
    await bot.tree.set_translator(CatalogueTranslator())
    fact = f"commands:{bot.application_id}"
    digest = hashlib.sha256(json.dumps(await describe_commands(bot), sort_keys=True).encode()).hexdigest()
    if await facts.recall(bot.database, fact) == digest and await _still_registered(bot):
        return
    synced = await bot.tree.sync()
    await facts.remember(bot.database, fact, digest)
    _log.info("commands synced: %d", len(synced))


async def _still_registered(bot: Bot) -> bool:
    """Another program run with the same token replaces the commands without our database knowing."""
    registered = {command.name for command in await bot.tree.fetch_commands()}
    return registered == {command.name for command in bot.tree.get_commands()}
