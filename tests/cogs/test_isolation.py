"""Ann manages a second server, and from there can neither see nor touch the first."""

import discord

from tests.support import games
from tests.support.admin_commands import duel
from tests.support.beans_commands import award, give
from tests.support.kow_commands import set_up
from tests.support.server import Server, private_reply, text_of
from tests.support.stored import sql, value


async def rows_of(server):
    tables = ("accounts", "members", "transfers", "tables", "corrections", "winnings", "battlefields")
    return [
        await sql(server.database, f"SELECT * FROM {t} WHERE server = ?", server.guild.id) for t in tables
    ]


async def test_one_servers_beans_tables_and_battlefields_are_out_of_anothers_reach(server):
    await award(server, server.bo, 777)
    await give(server, server.bo, server.ann, 777)
    gift = await value(server.database, "SELECT max(id) FROM transfers")
    finished = await games.finish(server.env.bot.tables, *await duel(server))
    playing, _players = await duel(server)
    await set_up(server)
    other = Server(server.env)
    role = other.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
    ann, bo = other.guild.add_member(server.ann.user, roles=[role]), other.guild.add_member(server.bo.user)
    before = await rows_of(server)

    for command, options, answer in [
        ("beans balance", {}, "You have 3,000 beans"),
        ("beans give", {"member": bo, "amount": 1}, "giveable beans: 0."),
        ("admin inspect", {"member": bo}, "no account in this server"),
        ("admin reverse", {"gift": gift, "reason": "x"}, "no gift with that number"),
        ("admin reverse", {"table": finished.id, "reason": "x"}, "no table with that number"),
        ("admin end-table", {"table": playing.id, "reason": "x"}, "no table with that number"),
        ("los export", {}, "no battlefield"),
    ]:
        assert answer in private_reply(await ann.slash(other.channel, command, **options))
    assert await ann.autocomplete(other.channel, "admin end-table", "table", "") == []
    assert "Gift" not in private_reply(await ann.slash(other.channel, "beans history"))
    for by in ("beans", "wins", "week"):
        assert "Bo" not in text_of((await ann.slash(other.channel, "leaderboard", by=by)).response)
    await ann.slash(other.channel, "beans daily")
    question = await ann.slash(other.channel, "privacy erase")
    await ann.click(question.response.message, label="Erase")
    assert private_reply(question) == "Your data is erased."
    assert await rows_of(server) == before
