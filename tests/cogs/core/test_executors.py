import asyncio
import os
import signal
import sys
import threading
import time
from subprocess import PIPE

import pytest

from bot.members.accounts import Visitor
from bot.refusal import RefusalError
from bot.text.languages import language
from cogs.core import executors
from cogs.core.executors import ThreadExecutor, WorkerProcess
from cogs.core.refusals import CommonCause
from tests.support.standin.process import TIMEOUT, until

ANN = Visitor(1, 1, "Ann")


@pytest.fixture
async def worker():
    started = WorkerProcess()
    yield started
    await started.stop()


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


def refuse(**details):
    raise RefusalError(CommonCause.BUSY, **details)


def refuse_unpicklably():
    refuse(words=lambda _: "")


async def test_a_refusal_comes_back_in_the_same_words_and_what_does_not_pickle_is_an_error(worker):
    with pytest.raises(RefusalError) as refused:
        await worker.run(ANN, refuse)
    assert refused.value.words(language("en")) == CommonCause.BUSY.value
    for job in (refuse_unpicklably, threading.Lock):
        with pytest.raises(Exception, match="pickle"):
            await worker.run(ANN, job)
    assert await worker.run(ANN, print, "stray output") is None
    assert await worker.run(ANN, bytes, 3_000_000) == bytes(3_000_000)


async def test_a_job_that_runs_too_long_is_stopped_with_its_process_and_the_next_is_served(
    worker, monkeypatch
):
    pid = await worker.run(ANN, os.getpid)
    monkeypatch.setattr(executors, "_SECONDS_FOR_A_JOB", 0.1)
    endless = asyncio.create_task(cause_of(worker.run(ANN, time.sleep, 3600)))
    behind = asyncio.create_task(worker.run(Visitor(2, 2, "Bo"), os.getpid))
    await asyncio.sleep(0)
    monkeypatch.undo()
    assert await endless is CommonCause.TOOK_TOO_LONG
    assert await behind != pid
    await until(lambda: not is_running(pid))


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


_BUSY_PARENT = """
import asyncio, functools, time
from cogs.core.child_process import ChildProcess

async def main():
    child = ChildProcess()
    await child.call(functools.partial(print, "started", flush=True), 3600)
    await child.call(functools.partial(time.sleep, 3600), 3600)

asyncio.run(main())
"""


async def test_a_parent_that_is_killed_outright_takes_its_child_with_it():
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", _BUSY_PARENT, stderr=PIPE)
    async with asyncio.timeout(TIMEOUT):
        assert await parent.stderr.readline() == b"started\n"
        parent.kill()
        assert await parent.stderr.read() == b""  # It ends only when the child has let go of it too.
        await parent.wait()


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
