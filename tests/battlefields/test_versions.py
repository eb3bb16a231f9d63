import asyncio

from bot.battlefields import versions
from bot.battlefields.versions import FORM_DAYS, UNDO_DEPTH
from bot.members import accounts


async def account(database, server=1, user=10):
    return (await accounts.greet(database, accounts.Visitor(server, user, "Ann"), 0)).account


async def load(database, server=1):
    return await versions.load(database.reader, server, 5)


async def save(database, scene, by, old=None):
    old = old or await load(database)
    return await database.write(lambda tx: versions.save(tx, old, scene, by))


async def undo(database):
    newest = await load(database)
    return await database.write(lambda tx: versions.undo(tx, newest))


async def test_of_two_changes_to_one_version_only_one_is_saved(database):
    ann, old = await account(database), await load(database)
    assert await asyncio.gather(save(database, "a", ann, old), save(database, "b", ann, old)) == [1, None]
    assert (await load(database)).scene == "a"
    assert (await load(database, server=2)).scene is None


async def test_the_maker_changes_only_after_a_clearing(database):
    ann, bo = await account(database), await account(database, user=11)
    makers = []
    for scene, by in (("a", ann), ("b", bo), (None, bo), ("c", bo)):
        await save(database, scene, by)
        makers.append((await load(database)).maker)
    assert makers == [ann, ann, ann, bo]


async def test_undo_stops_at_the_oldest_version_that_is_kept(database):
    ann = await account(database)
    for turn in range(UNDO_DEPTH + 5):
        await save(database, str(turn), ann)
    assert [await undo(database) for _ in range(UNDO_DEPTH + 1)] == [True] * UNDO_DEPTH + [False]
    assert (await load(database)).scene == "4"


async def test_a_form_belongs_to_its_server_and_expires(database):
    number = await database.write(lambda tx: versions.keep_form(tx, 1, "form", 0))
    assert [await versions.form(database.reader, server, number) for server in (1, 2)] == ["form", None]
    await database.write(lambda tx: versions.keep_form(tx, 2, "later", FORM_DAYS * 86400 + 1))
    assert await versions.form(database.reader, 1, number) is None


async def test_the_first_of_two_rolls_stands(database):
    number = await database.write(lambda tx: versions.keep_form(tx, 1, "form", 0))
    rolls = (database.write(lambda tx, die=die: versions.settle_die(tx, 1, number, die)) for die in (2, 6))
    assert await asyncio.gather(*rolls) == [(2, True), (2, False)]


async def test_everything_goes_with_its_server(database):
    ann, bo = await account(database), await account(database, user=11)
    await save(database, "a", ann)
    made = await load(database)
    await database.write(lambda tx: versions.set_editor(tx, made, bo, allowed=True))
    await database.write(lambda tx: versions.keep_form(tx, 1, "form", 0))
    await database.write(lambda tx: tx.run("DELETE FROM servers"))
    for table in ("battlefields", "battlefield_editors", "sight_forms"):
        assert await database.reader.value(f"SELECT count(*) FROM {table}") == 0
