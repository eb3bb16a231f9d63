"""What a click costs the database."""

from unittest.mock import patch

from tests.support.chat_table import start_game


async def test_a_click_in_a_game_makes_one_commit_and_no_read(server):
    table, database = await start_game(server, stake=5), server.database
    await table.play(clicks=2)
    with (
        patch.object(database, "read", wraps=database.read) as reads,
        patch.object(database, "transaction", wraps=database.transaction) as commits,
    ):
        await table.play(clicks=20)
    assert (reads.call_count, commits.call_count) == (0, 20)
