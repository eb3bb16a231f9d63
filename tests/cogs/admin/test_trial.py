import re

import discord
import pytest

from tests.support.admin_commands import manager
from tests.support.server import private_reply
from tests.support.stored import configure

READY = "This channel has all that games and game nights need."


@pytest.fixture
def check(server):
    mo = manager(server)

    async def command(channel=server.channel, name="admin check"):
        return private_reply(await mo.slash(channel, name))

    return command


def passed(report):
    return re.findall(r"^✅ (.+): [\d,]+ ms$", report, re.MULTILINE)


async def test_a_trial_times_each_step_leaves_nothing_behind_and_is_limited(server, check):
    report = await check()
    assert passed(report) == [
        "Post a board",
        "Edit it with a new picture",
        "Open a thread",
        "Post a board in the thread",
        "Delete the thread",
        "Delete the thread's notice",
        "Delete the board",
    ]
    assert report.endswith(f"ms\n{READY}")
    assert (server.channel.threads, server.channel.history(viewer=server.ann)) == ([], [])

    assert [READY in await check() for _ in range(2)] == [True, True]
    await configure(server.database, server.guild.id, flying=False)
    limited = await check()
    assert (passed(limited), "The next is possible <t:" in limited) == ([], True)
    assert "Flying Chess is off" in limited
    await server.env.advance_time(601)
    assert passed(await check())


async def test_it_finds_whatever_would_refuse_a_night_in_the_channel(server, check):
    def lacking(permission):
        overwrites = {server.env.bot.user: discord.PermissionOverwrite(**{permission: False})}
        return server.guild.create_text_channel(permission, overwrites=overwrites)

    async def expect(channel, steps):
        report = await check(channel)
        assert await check(channel, "night new") in report
        assert (READY in report, len(passed(report))) == (False, steps)

    await expect(lacking("attach_files"), 0)
    await expect(lacking("create_public_threads"), 3)
    await expect(lacking("send_messages_in_threads"), 3)
    await expect(voice := server.guild.create_voice_channel("voice"), 3)
    await configure(server.database, server.guild.id, channels=(voice.id,))
    await expect(server.channel, 0)
