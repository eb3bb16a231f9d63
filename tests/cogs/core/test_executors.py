import asyncio
import os
import signal
import threading
import time

import pytest

from bot.members.accounts import Visitor
from bot.refusal import RefusalError
from cogs.core import executors
from cogs.core.executors import ThreadExecutor, WorkerProcess
from cogs.core.refusals import CommonCause
from tests.support.standin.process import until

ANN = Visitor(1, 1, "Ann")


@pytest.fixture
def worker():
    started = WorkerProcess()
    yield started
    started.stop()


async def cause_of(call):
    with pytest.raises(RefusalError) as refused:
        await call
    return refused.value.cause


async def test_a_call_runs_in_one_other_process_which_is_replaced_if_it_is_killed(worker):
    pid = await worker.run(ANN, os.getpid)
    assert pid != os.getpid()
    assert await worker.run(ANN, int, "ff", base=16) == 255
    with pytest.raises(ValueError, match="invalid literal"):
        await worker.run(ANN, int, "ff")
    assert await worker.run(ANN, os.getpid) == pid
    os.kill(pid, signal.SIGKILL)
    assert await worker.run(ANN, os.getpid) != pid


async def test_a_job_that_runs_too_long_is_stopped_with_its_process_and_the_next_is_served(
    worker, monkeypatch
):
    pid = await worker.run(ANN, os.getpid)
    monkeypatch.setattr(executors, "_SECONDS_FOR_A_JOB", 0.1)
    endless = asyncio.create_task(cause_of(worker.run(ANN, time.sleep, 3600)))
    behind = asyncio.create_task(worker.run(Visitor(2, 2, "Bo"), os.getpid))
    assert await endless is CommonCause.TOOK_TOO_LONG
    monkeypatch.undo()
    assert await behind != pid
    await until(lambda: not is_running(pid))


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


async def test_a_member_has_one_place_a_server_eight_and_servers_take_turns(worker):
    served = []

    async def ask(server, user):
        await worker.run(Visitor(server, user, ""), os.getpid)
        served.append(user)

    waiting = [asyncio.create_task(ask(*asker)) for asker in [*((1, user) for user in range(1, 9)), (2, 99)]]
    await asyncio.sleep(0)
    assert await cause_of(ask(3, 1)) is CommonCause.ALREADY_QUEUED
    assert await cause_of(ask(1, 9)) is CommonCause.BUSY
    await asyncio.gather(*waiting)
    assert served[:3] == [1, 99, 2]


async def test_a_full_thread_queue_refuses_and_then_takes_work_again():
    threads, held = ThreadExecutor("test", threads=1, places=2), threading.Event()
    waiting = [asyncio.create_task(threads.run(held.wait)) for _ in range(2)]
    await asyncio.sleep(0)
    try:
        assert await cause_of(threads.run(int)) is CommonCause.BUSY
    finally:
        held.set()
    await asyncio.gather(*waiting)
    assert (await threads.run(threading.current_thread)).name == "test_0"
