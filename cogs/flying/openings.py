"""What must hold before a member sits down, or opens a table."""

from bot.members import accounts
from bot.members.servers import ServerSettings
from cogs.core.bot import Interaction, member_language, visitor
from cogs.core.gates import Feature, check_gate
from cogs.core.permissions import missing_permissions
from cogs.core.refusals import RefusalError


async def check_can_sit(interaction: Interaction) -> None:
    await check_gate(interaction, Feature.FLYING)
    asker = visitor(interaction)
    member = await accounts.find(interaction.client.database.reader, asker.server, asker.user)
    if member and member.erasing:
        _ = member_language(interaction)
        raise RefusalError(_("Your data will be erased when your game ends, so you cannot start another."))


async def check_can_open(interaction: Interaction) -> ServerSettings:
    await check_can_sit(interaction)
    _ = member_language(interaction)
    if missing := missing_permissions(_, interaction):
        raise RefusalError(
            _(
                "I cannot run a table here without {permissions}. Ask an admin to allow it in this channel.",
                permissions=_.listing([f"**{name}**" for name in missing]),
            )
        )
    return await interaction.client.server_settings(interaction.guild_id)
