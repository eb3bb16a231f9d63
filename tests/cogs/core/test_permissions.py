import discord
import pytest

from bot.text.languages import language
from cogs.core.permissions import missing_permissions


@pytest.mark.parametrize(
    ("denied", "in_channel", "in_thread"),
    [
        ([], [], []),
        (["attach_files"], ["Attach Files"], ["Attach Files"]),
        (["send_messages_in_threads"], [], ["Send Messages in Threads"]),
    ],
)
async def test_only_what_this_channel_or_thread_needs_is_named(server, denied, in_channel, in_thread):
    bot = server.env.bot
    found = []

    @bot.tree.command()
    async def probe(interaction):
        found.append(missing_permissions(language(), interaction))
        await interaction.response.defer()

    await bot.tree.sync()
    overwrites = {bot.user: discord.PermissionOverwrite(**dict.fromkeys(denied, False))}
    channel = server.guild.create_text_channel("strict", overwrites=overwrites)
    await server.ann.slash(channel, "probe")
    await bot.get_channel(channel.id).create_thread(name="side", type=discord.ChannelType.public_thread)
    await server.ann.slash(channel.threads[0], "probe")
    assert found == [in_channel, in_thread]
