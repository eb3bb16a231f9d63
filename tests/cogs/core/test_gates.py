import pytest

from tests.support.server import private_reply
from tests.support.stored import configure


@pytest.mark.parametrize(
    ("switch", "refused", "words", "allowed"),
    [
        ("flying", "flying new", "Flying Chess is off", "los example"),
        ("los", "los example", "Sight checks are off", "flying new"),
    ],
)
async def test_each_game_has_its_own_switch(server, switch, refused, words, allowed):
    await configure(server.database, server.guild.id, **{switch: False})
    assert words in private_reply(await server.ann.slash(server.channel, refused))
    assert not (await server.ann.slash(server.channel, allowed)).ephemeral
