import os
import signal

import pytest

from cogs.core.executors import in_worker, stop_worker


@pytest.fixture(autouse=True)
async def _stopped_afterwards():
    yield
    await stop_worker()


async def test_a_call_runs_in_one_other_process_and_its_errors_come_back():
    worker = await in_worker(os.getpid)
    assert worker != os.getpid()
    assert await in_worker(int, "ff", base=16) == 255
    with pytest.raises(ValueError, match="invalid literal"):
        await in_worker(int, "ff")
    assert await in_worker(os.getpid) == worker


async def test_a_killed_worker_is_replaced():
    worker = await in_worker(os.getpid)
    os.kill(worker, signal.SIGKILL)
    assert await in_worker(os.getpid) != worker


async def test_stopping_ends_the_process():
    worker = await in_worker(os.getpid)
    await stop_worker()
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)
