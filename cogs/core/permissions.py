"""All that the bot asks for in its invite link."""

from typing import Any

import discord

from bot.text.languages import N_, Language

# Translate these as Discord's own settings screen does, since that is where an owner will look for them.
_NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "attach_files": N_("Attach Files"),
}

PERMISSIONS = discord.Permissions(**dict.fromkeys(_NAMES, True))


def missing_permissions(_: Language, interaction: discord.Interaction[Any]) -> list[str]:
    """The names of those that the bot needs, and lacks, in the interaction's channel or thread."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    needless = "send_messages" if in_thread else "send_messages_in_threads"
    granted = interaction.app_permissions
    return [_(name) for flag, name in _NAMES.items() if flag != needless and not getattr(granted, flag)]
