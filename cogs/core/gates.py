"""What a server's owner has switched off, or kept to certain channels."""

from enum import Enum, auto

import discord

from cogs.core.bot import Interaction, member_language
from cogs.core.refusals import RefusalError


class Feature(Enum):
    FLYING = auto()
    LOS = auto()
    BEANS = auto()
    """It has no switch, but keeps to the allowed channels."""


async def check_gate(interaction: Interaction, feature: Feature) -> None:
    """Raise `RefusalError` unless the feature may be used here."""
    _ = member_language(interaction)
    settings = await interaction.client.server_settings(interaction.guild_id)
    if feature is Feature.FLYING and not settings.flying:
        raise RefusalError(_("Flying Chess is off in this server. `/admin settings` turns it on."))
    if feature is Feature.LOS and not settings.los:
        raise RefusalError(_("Sight checks are off in this server. `/admin settings` turns them on."))
    if settings.channels and home_channel(interaction) not in settings.channels:
        channels = _.listing([f"<#{channel}>" for channel in settings.channels])
        raise RefusalError(_("In this server I work only in {channels}. Try again there.", channels=channels))


def home_channel(interaction: Interaction) -> int | None:
    """The interaction's channel, or the one that its thread belongs to."""
    channel = interaction.channel
    return channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id
