import re

from tests.support.admin_commands import manager
from tests.support.server import private_reply
from tests.support.stored import configure


async def test_help_is_one_screen_and_names_only_real_commands(server):
    text = private_reply(await manager(server).slash(server.channel, "help"))
    named = set(re.findall(r"`/([a-z -]+)`", text))
    assert {"flying solo", "los example", "admin settings"} <= named
    assert named <= {command.qualified_name for command in server.env.bot.tree.walk_commands()}
    assert len(text.splitlines()) <= 12


async def test_help_leaves_out_what_the_member_cannot_use(server):
    await configure(server.database, server.guild.id, flying=False)
    text = private_reply(await server.ann.slash(server.channel, "help"))
    assert ["/flying" in text, "/admin" in text, "/los" in text] == [False, False, True]
