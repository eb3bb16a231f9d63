import base64
import logging

import pytest

from tests.support.running_bot import run_bot
from tests.support.standin.process import until
from tests.support.standin.server import TOKEN


@pytest.mark.parametrize("level", [logging.INFO, logging.DEBUG])
async def test_logs_name_the_server_table_and_action_but_no_token_or_live_secret(tmp_path, level):
    async with run_bot(tmp_path, {"bot.cli._run._LOG_LEVEL": level}) as running:
        table = await running.game()
        await table.play()
        running.standin.fail("/interactions|/channels", 403, 50013)
        await table.move()
        await until(lambda: running.column(table, "failures"))
        assert await running.bot.stop() == 0
        log, secret = running.bot.output, running.column(table, "secret")

    subject = f"server={table.channel.server} table={table.id}"
    assert f"{subject} action=start" in log
    assert f"{subject} action=show failed" in log
    assert (f"{subject} action=roll" in log) == (level == logging.DEBUG)
    spellings = [secret.hex(), secret.hex().upper(), repr(secret)[2:-1], base64.b64encode(secret).decode()]
    assert [hidden for hidden in (TOKEN, *spellings, *running.chat.interactions) if hidden in log] == []
