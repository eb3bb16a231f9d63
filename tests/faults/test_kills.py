from tests.faults.kills import MOMENTS, kill_and_restart
from tests.support.running_bot import run_bot


async def test_a_kill_loses_nothing_that_was_shown_and_pays_each_game_once(tmp_path):
    async with run_bot(tmp_path) as running:
        await kill_and_restart(running, len(MOMENTS), seed=1)
        audit = await running.launch("audit")
        assert await audit.exit_code() == 0, audit.output
