import random

import pytest

from bot.db import backup, scrubbing
from bot.economy import daily
from bot.economy.audit import audit
from bot.economy.corrections import Action
from bot.economy.ledger import MAX_AMOUNT
from bot.economy.refusals import DeclinedError
from bot.members import accounts
from bot.members.accounts import Visitor
from bot.members.calendar import DAY
from bot.privacy import mentions, retention
from tests.support import games
from tests.support.stored import (
    NOW,
    SERVER,
    award,
    bytes_on_disk,
    correct,
    enrol,
    erase,
    forms_of,
    free,
    give,
)

USER, NAME = 987654321987654321, "Ζηνοβία Quill"


def traces_in(database, user=USER, name=NAME):
    data = bytes_on_disk(database)
    return [form for form in forms_of(user, name) if form in data]


async def enrol_her(database):
    return (await accounts.greet(database, Visitor(SERVER, USER, NAME), NOW)).account


async def test_an_id_and_a_name_leave_the_file_and_its_wal_and_the_ledger_still_balances(database):
    her, (bo, cy) = await enrol_her(database), await enrol(database, 11, 12)
    await award(database, her, 50)
    entry = await give(database, her, bo, 20)
    await games.play(games.service_for(database), [Visitor(SERVER, USER, NAME), *games.visitors(11)])
    await correct(database, cy, Action.REVERSE_GIFT, entry, note="the one who lives in Patras")
    await correct(database, cy, Action.FREEZE, bo, note=f"fed by {NAME} (<@{USER}>)")
    assert len(traces_in(database)) == 3
    assert await erase(database, her)
    assert traces_in(database) == []
    assert [row["note"] for row in await database.reader.all("SELECT note FROM corrections")] == [
        None,
        "fed by … (<@…>)",
    ]
    assert await free(database, her) == [0]
    assert audit(database.path).findings == []


async def test_no_copy_stays_where_sqlite_once_moved_rows_between_pages(database):
    rng = random.Random(2)
    users = [rng.getrandbits(60) | 1 << 59 for _ in range(3000)]
    gone = rng.sample(users, 2000)

    async def come_and_go(tx):
        await tx.run("INSERT INTO servers (id) VALUES (1)")
        await tx.run("INSERT INTO accounts (server, kind) SELECT 1, 'member' FROM json_each(?)", [str(users)])
        await tx.run(
            "INSERT INTO members (account, server, user, name)"
            " SELECT key + 1, 1, value, 'x' FROM json_each(?)",
            [str(users)],
        )
        for account in rng.sample(range(len(users)), 1000):
            await tx.run("UPDATE members SET name = ? WHERE account = ?", ("x" * rng.randint(2, 32), account))
        await tx.run("DELETE FROM members WHERE user IN (SELECT value FROM json_each(?))", [str(gone)])
        await scrubbing.call_for(tx, "members")

    await database.write(come_and_go)
    await scrubbing.scrub(database)
    data = bytes_on_disk(database)
    assert {user for user in users if user.to_bytes(8, "big") not in data} == set(gone)


async def test_a_scrub_that_a_reader_holds_up_is_done_later(database):
    her = await enrol_her(database)
    with backup.reading(database.path) as copying:
        copying.execute("BEGIN")
        copying.execute("SELECT * FROM members").fetchall()
        await erase(database, her)
        assert traces_in(database)
    assert await scrubbing.scrub(database)
    assert traces_in(database) == []
    assert await database.write(lambda tx: tx.value("PRAGMA foreign_keys")) == 1


async def test_erasing_renews_no_grant_and_lifts_no_freeze(database):
    def claim():
        return database.write(lambda tx: daily.claim(tx, Visitor(SERVER, USER, NAME), NOW))

    await erase(database, (await claim()).target)
    with pytest.raises(DeclinedError, match="ALREADY_CLAIMED"):
        await claim()
    again = await enrol_her(database)
    assert await free(database, again) == [0]
    await correct(database, again, Action.FREEZE, again)
    await erase(database, again)
    with pytest.raises(DeclinedError, match="FROZEN"):
        await claim()


async def test_a_fortune_too_large_for_one_transfer_still_goes_back(database):
    her = await enrol_her(database)
    for _ in range(2):
        await award(database, her, MAX_AMOUNT)
    await erase(database, her)
    assert await free(database, her) == [0]


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Ann", "ANN's alt, not Annabel", "…'s alt, not Annabel"),
        ("e", "feeding here", "feeding here"),
        ("小明", "给小明刷豆", "给…刷豆"),
        ("a.*", "abc a.*", "abc …"),
    ],
)
def test_only_the_name_itself_is_a_mention(name, text, left):
    assert mentions.pattern_for(USER, name).sub("…", text) == left


async def test_a_server_goes_thirty_days_after_the_last_removal(database):
    def review(present, days):
        return database.write(lambda tx: retention.review(tx, present, NOW + days * DAY))

    her, (elsewhere,) = await enrol_her(database), await enrol(database, 11, server=2)
    await games.play(games.service_for(database), [Visitor(SERVER, USER, NAME), *games.visitors(11)])
    await correct(database, her, Action.ADJUST, her, 1)
    for present, days in [({2}, 0), ({SERVER, 2}, 31), ({2}, 32), ({2}, 61.99)]:
        assert await review(present, days) == []
    assert await review({2}, 62) == [SERVER]
    await scrubbing.scrub(database)
    assert traces_in(database) == []
    assert await free(database, elsewhere) == [3000]
    assert audit(database.path).findings == []
