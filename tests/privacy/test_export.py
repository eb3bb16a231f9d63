import json

import pytest

from bot.members.accounts import Visitor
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
    assert [list(check["form"]) for check in held["sight_checks"]] == [["stored", "origin"]]
    assert "beans" not in held


async def test_an_editor_gets_the_names_that_they_gave(database):
    await add_units(database, ANN, "a")
    await share(database, ANN, BO)
    await add_units(database, BO, "b")
    await check_battlefield(database, ANN)
    held = await exported(database, BO)
    assert held["names_given_on_others_battlefields"] == held["names_copied_into_sight_checks"] == ["b"]
    assert held["battlefields"] == []
