import json

from bot.battlefields import versions
from bot.games import kow
from bot.members import accounts
from bot.members.calendar import DAY
from tests.support import games
from tests.support.admin_commands import confirmed, duel, manager
from tests.support.beans_commands import account_of, as_visitor, award, free, give
from tests.support.kow_commands import paste, set_up
from tests.support.server import Server, private_reply
from tests.support.stored import bytes_on_disk, enrol, forms_of, sql


async def erase(server, member):
    question = await member.slash(server.channel, "privacy erase")
    await member.click(question.response.message, label="Erase")
    return private_reply(question)


async def is_known(server, member):
    return await accounts.find(server.database.reader, server.guild.id, member.id) is not None


async def exported(result):
    return json.loads(await result.response.attachments[0].read())["accounts"]


async def test_an_export_has_the_members_own_data_and_nobody_elses_id(server):
    await award(server, server.bo, 10)
    await give(server, server.bo, server.ann, 10)
    await confirmed(server, manager(server), "freeze", "feeding", member=server.ann)
    await set_up(server)
    result = await server.ann.slash(server.channel, "privacy export")
    (data,) = await exported(result)
    assert result.ephemeral
    assert (data["user"], data["name"], data["frozen"]) == (str(server.ann.id), "Ann", True)
    assert [(entry["reason"], entry["beans"]) for entry in data["entries"]] == [("gift", 10), ("start", 3000)]
    assert data["corrections_received"][0]["reason"] == "feeding"
    assert data["battlefields"][0]["scene"]["units"][0]["name"] == "Knights"
    assert str(server.bo.id) not in json.dumps(data)


async def test_asking_opens_no_account(server):
    for command in ("privacy export", "privacy erase"):
        assert "neither your id nor your name" in private_reply(
            await server.ann.slash(server.channel, command)
        )
    assert not await is_known(server, server.ann)


async def test_the_question_discloses_the_hash_and_cancel_keeps_everything(server):
    await account_of(server, server.ann)
    question = await server.ann.slash(server.channel, "privacy erase")
    assert "A keyed hash of your id stays" in private_reply(question)
    await server.ann.click(question.response.message, label="Cancel")
    assert await is_known(server, server.ann)


async def test_erasing_removes_an_id_and_a_name_from_the_bytes_even_where_others_typed_it(server):
    her = server.guild.add_member(server.env.create_user("Ζηνοβία"))
    await her.slash(server.channel, "beans daily")
    scene = """Ζηνοβία guard: infantry at 20,10 side Ζηνοβία
        Ζηνοβία horse: cavalry at 20,20
        Ogres: large infantry at 9,9"""
    await set_up(server, scene)
    await server.ann.slash(server.channel, "los share", member=her)
    await paste(server, scene, "Ogres", "Ζηνοβία guard")
    await confirmed(
        server, manager(server), "adjust", f"bet with Ζηνοβία {her.mention}", member=server.bo, amount=1
    )
    forms = [*forms_of(her.id, her.name), her.name.casefold().encode(), json.dumps(her.name)[1:-1].encode()]
    assert all(form in bytes_on_disk(server.database) for form in forms[:3])
    assert await erase(server, her) == "Your data is erased."
    assert [form for form in forms if form in bytes_on_disk(server.database)] == []
    kept = await versions.load(server.database.reader, server.guild.id, server.channel.id)
    names = {unit.name for unit in kow.read_scene(kept.scene).units}
    assert len(names) == 3
    assert "Ogres" in names


async def test_taking_a_units_name_and_erasing_does_not_change_anothers_battlefield(server):
    await set_up(server)
    place = (server.database.reader, server.guild.id, server.channel.id)
    before = await versions.load(*place)
    namesake = server.guild.add_member(server.env.create_user("Knights"))
    await namesake.slash(server.channel, "beans daily")
    assert await erase(server, namesake) == "Your data is erased."
    assert await versions.load(*place) == before


async def test_a_battlefield_goes_with_its_maker_unless_someone_else_plays_on_it(server):
    await set_up(server)
    reader, place = server.database.reader, (server.guild.id, server.channel.id)
    await erase(server, server.ann)
    assert (await versions.load(reader, *place)).scene is None
    await set_up(server)
    shared, bo = await versions.load(reader, *place), await account_of(server, server.bo)
    await server.database.write(lambda tx: versions.set_editor(tx, shared, bo, allowed=True))
    await erase(server, server.ann)
    assert await versions.load(reader, *place) == shared


async def test_erasing_waits_for_a_game_and_then_happens_by_itself_across_a_restart(server):
    table, players = await duel(server)
    assert "You are in a game" in await erase(server, server.ann)
    await server.restart()
    assert await is_known(server, server.ann)
    await games.finish(server.env.bot.tables, table, players)
    await server.env.advance_time(61)
    assert not await is_known(server, server.ann)
    assert forms_of(server.ann.id, "Ann")[0] not in bytes_on_disk(server.database)
    assert "a former member, table 1" in private_reply(await server.bo.slash(server.channel, "beans history"))


async def test_someone_waiting_to_be_erased_gets_no_new_seat_and_no_gift(server):
    await duel(server)
    await award(server, server.bo, 100)
    await erase(server, server.ann)
    assert "cannot start another" in private_reply(await server.ann.slash(server.channel, "flying solo"))
    gift = await server.bo.slash(server.channel, "beans give", member=server.ann, amount=1)
    assert "cannot receive gifts" in private_reply(gift)


async def test_a_moderators_preview_does_not_bring_an_erased_member_back(server):
    await account_of(server, server.ann)
    await erase(server, server.ann)
    result = await manager(server).slash(
        server.channel, "admin adjust", member=server.ann, amount=1, reason="x"
    )
    assert "no account" in private_reply(result)
    assert not await is_known(server, server.ann)


async def test_a_lobby_is_left_and_not_waited_for(server):
    await games.start(server.env.bot.tables, [as_visitor(server, server.ann)], channel=server.channel.id)
    assert await erase(server, server.ann) == "Your data is erased."


async def test_a_gift_does_not_bring_an_erased_member_back(server):
    await award(server, server.bo, 10)
    question = await server.bo.slash(server.channel, "beans give", member=server.ann, amount=1)
    await erase(server, server.ann)
    late = await server.bo.click(question.response.message, label="Give")
    anew = await server.bo.slash(server.channel, "beans give", member=server.ann, amount=1)
    assert private_reply(late) == private_reply(anew) == "That member cannot receive gifts at present."
    assert not await is_known(server, server.ann)
    assert await free(server, server.ann) == [0]


async def test_a_direct_message_covers_every_server_and_a_server_only_itself(server):
    other = Server(server.env)
    await account_of(server, server.ann)
    await enrol(server.database, server.ann.id, server=other.guild.id)
    assert len(await exported(await server.ann.slash(server.channel, "privacy export"))) == 1
    assert len(await exported(await server.ann.user.slash("privacy export"))) == 2
    question = await server.ann.user.slash("privacy erase")
    await server.ann.user.click(question.response.message, label="Erase")
    assert await server.database.reader.all("SELECT * FROM members") == []


async def test_a_server_left_while_offline_is_deleted_thirty_days_after_the_bot_notices(server):
    await set_up(server)
    await paste(server, "A: infantry at 9,9\nB: infantry at 9,19", "A", "B")
    await enrol(server.database, 10, server=404)
    await server.restart()
    reader = server.database.reader
    assert [row["id"] for row in await reader.all("SELECT id FROM servers WHERE removed")] == [404]
    await server.env.bot.get_guild(server.guild.id).leave()
    await server.env.settle()
    await sql(server.database, "UPDATE servers SET removed = removed - ?", 30 * DAY - 3600)
    await server.restart()
    reader = server.database.reader
    await server.env.advance_time(3500)
    assert await reader.value("SELECT count(*) FROM servers") == 2
    await server.env.advance_time(200)
    tables = await reader.all("SELECT name FROM sqlite_schema WHERE type = 'table'")
    with_rows = {name for (name,) in tables if await reader.one(f"SELECT 1 FROM {name}")}
    assert with_rows == {"facts", "sqlite_sequence"}
