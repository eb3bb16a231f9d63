import json
from dataclasses import replace

import pytest

from bot.economy import grants
from bot.members.accounts import Visitor
from bot.members.servers import OUTSIDE
from bot.refusal import RefusalError
from tests.support import stored
from tests.support.battlefields import CHANNEL, add_units, check_battlefield, names_in, share
from tests.support.stored import SERVER

ANN, BO = Visitor(SERVER, 111111111111111111, "Ann"), Visitor(SERVER, 222222222222222222, "Bo")


async def exported(database, who):
    (held,) = await stored.exported(database, who.user)
    return held


async def test_it_has_a_battlefields_earlier_versions_and_whom_it_is_shared_with(database):
    for name in "abc":
        await add_units(database, ANN, name)
    await share(database, ANN, BO)
    held = await exported(database, ANN)
    scenes = {
        key: [names_in(json.dumps(each["scene"])) for each in held[key]]
        for key in ("battlefields", "earlier_battlefield_versions")
    }
    assert scenes == {"battlefields": [["a", "b", "c"]], "earlier_battlefield_versions": [["a", "b"], ["a"]]}
    assert held["battlefields_shared_with"] == [{"channel": str(CHANNEL), "name": "Bo"}]
    assert str(BO.user) not in json.dumps(held)


async def test_someone_with_no_account_gets_what_is_held_of_them(database):
    await add_units(database, ANN, "a")
    with pytest.raises(RefusalError, match="NOTHING_HERE"):
        await exported(database, BO)
    await share(database, ANN, BO)
    await check_battlefield(database, BO)
    held = await exported(database, BO)
    assert held["may_edit_battlefields_in"] == [str(CHANNEL)]
    assert [list(check["form"]) for check in held["sight_checks"]] == [["origin"]]
    assert [names_in(scene["stored"]) for scene in held["sight_check_scenes"]] == [["a"]]
    assert "beans" not in held


async def test_an_editor_gets_the_names_that_they_gave(database):
    await add_units(database, ANN, "a")
    await share(database, ANN, BO)
    await add_units(database, BO, "b")
    await check_battlefield(database, ANN)
    held = await exported(database, BO)
    assert held["names_given_on_others_battlefields"] == held["names_copied_into_sight_checks"] == ["b"]
    assert held["battlefields"] == []


async def test_an_export_of_every_server_has_each_tombstone(database):
    await grants.claim_daily(database, ANN, stored.NOW)
    for who in (replace(ANN, server=2), replace(ANN, server=OUTSIDE), replace(BO, server=3)):
        await add_units(database, who, "a")
    for who in (ANN, BO):
        await stored.erase_user(database, who.user, None)
    everywhere = await stored.exported(database, ANN.user, None)
    kept = {held["server"]: held["kept_after_erasure"] for held in everywhere}
    assert {
        server: (bool(each["last_daily"]), each["had_starting_beans"]) for server, each in kept.items()
    } == {
        str(SERVER): (True, True),
        "2": (False, True),
        None: (False, False),
    }
    assert everywhere[0] == await exported(database, ANN)
