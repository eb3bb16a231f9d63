"""Discord hides `/admin` from others by default, but a server can override that, and roles change."""

from cogs.core.bot import Interaction, member_language
from cogs.core.refusals import RefusalError


def manages_server(interaction: Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def check_manager(interaction: Interaction) -> None:
    if not manages_server(interaction):
        _ = member_language(interaction)
        raise RefusalError(_("That needs the Manage Server permission."))
