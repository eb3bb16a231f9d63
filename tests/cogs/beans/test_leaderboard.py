import pytest

from tests.support.beans_commands import account_of, award, free
from tests.support.server import private_reply, text_of
from tests.support.stored import enrol, sql


async def shown(server, **options):
    return text_of((await server.ann.slash(server.channel, "leaderboard", **options)).response)


def lookups(server):
    return sum(call.method == "GET" and "/members/" in call.path for call in server.env.http_requests)


async def test_the_leaderboard_has_ties_a_picture_and_the_askers_rank_on_every_page(server):
    for number in range(11):
        await award(server, server.guild.add_member(server.env.create_user(f"P{number}")), 10 + number // 2)
    await account_of(server, server.ann)
    board = (await server.ann.slash(server.channel, "leaderboard")).response
    own = "Ann is ranked **12** of 12, with 3,000 beans."
    top = "**1.** P10 · 3,015 beans\n**2.** P8 · 3,014 beans\n**2.** P9 · 3,014 beans\n**4.** P6"
    assert not board.ephemeral
    assert top in text_of(board)
    assert own in text_of(board)
    assert [file.filename for file in board.attachments] == ["leaderboard.png"]
    await server.restart()
    await server.ann.click(board.message, label="Next")
    page_two = text_of(server.channel.last_message)
    assert "**10.** P1 · 3,010 beans\n**12.** Ann" in page_two
    assert own in page_two


async def test_someone_else_who_turns_the_page_gets_their_own_copy(server):
    for number in range(10):
        await award(server, server.guild.add_member(server.env.create_user(f"P{number}")), 1)
    await award(server, server.bo, 9)
    board = (await server.ann.slash(server.channel, "leaderboard")).response
    assert "Bo is ranked **1** of 11" in private_reply(await server.bo.click(board.message, label="Next"))
    assert "Page 1 of 2" in text_of(board)


@pytest.mark.parametrize("by", ["wins", "week"])
async def test_an_empty_leaderboard_says_how_to_get_on_it(server, by):
    text = text_of((await server.ann.slash(server.channel, "leaderboard", by=by, page=99)).response)
    assert "Nobody is on this leaderboard yet." in text
    assert "`/flying new`" in text


async def test_names_stay_text(server):
    await award(server, server.bo, 1)
    await sql(server.database, "UPDATE members SET name = '**@everyone**'")
    text = text_of((await server.ann.slash(server.channel, "leaderboard")).response)
    assert "\\*\\*@\N{ZERO WIDTH SPACE}everyone\\*\\* · 3,001 beans" in text


async def test_an_asker_with_no_account_turns_their_own_page_and_nobody_else_does(server):
    for number in range(11):
        await award(server, server.guild.add_member(server.env.create_user(f"P{number}")), 1)
    board = (await server.ann.slash(server.channel, "leaderboard")).response
    assert "Page 2 of 2" in private_reply(await server.bo.click(board.message, label="Next"))
    await server.ann.click(board.message, label="Next")
    assert "Page 2 of 2" in text_of(board)


async def test_someone_who_has_left_holds_no_place_and_their_beans_wait_for_them(server):
    for member, beans in ((server.ann, 1), (server.bo, 30), (server.cy, 20)):
        await award(server, member, beans)
    server.guild.remove_member(server.bo)
    text = await shown(server)
    assert "**1.** Cy · 3,020 beans\n**2.** Ann" in text
    assert "Ann is ranked **2** of 2" in text
    assert "Bo" not in text

    back = server.guild.add_member(server.bo.user)
    assert "3,030" in private_reply(await back.slash(server.channel, "beans balance"))
    assert "**1.** Bo · 3,030 beans" in await shown(server)
    assert await free(server, server.bo) == [3030]


async def test_discord_is_asked_only_about_the_rows_shown_and_not_again_for_a_while(server):
    for number in range(15):
        await award(server, server.guild.add_member(server.env.create_user(f"P{number}")), 1 + number)
    await shown(server)
    await shown(server)
    assert lookups(server) == 10
    await server.env.advance_time(11 * 60)
    await shown(server)
    assert lookups(server) == 20


async def test_a_long_run_of_leavers_is_cleared_with_a_bounded_number_of_calls_each_time(server):
    await enrol(server.database, *range(1, 71), server=server.guild.id)
    await account_of(server, server.ann)
    await shown(server)
    assert lookups(server) == 50
    assert "Ann is ranked **1** of 1," in await shown(server)


async def test_a_failed_lookup_takes_nobody_off(server):
    await award(server, server.bo, 1)
    server.env.inject_error("GET", "/guilds/*/members/*", status=403, times=None)
    assert "**1.** Bo" in await shown(server)
