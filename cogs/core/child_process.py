"""A second Python process, which runs pickled calls one after another.

The event loop talks to it directly. `ProcessPoolExecutor` does so through two threads, whose turns at the GIL
cost a busy bot a fifth of its clicks.
"""

import asyncio
import os
import pickle
import signal
import struct
import sys
import traceback
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, BinaryIO, TypeVar

T = TypeVar("T")

_LENGTH = struct.Struct("!I")
_PIPE_BYTES = 512 * 1024
"""Linux's usual 64 KiB hold one board, so the process would wait for a turn of the event loop after each."""
_SMALL_HEAP = {"MALLOC_MMAP_THRESHOLD_": "4000000", "MALLOC_TRIM_THRESHOLD_": "4000000"}
"""Or glibc would keep the memory of the largest picture ever drawn."""


class ChildEndedError(OSError):
    """It was stopped or killed before it answered."""


def _framed(message: object) -> bytes:
    data = pickle.dumps(message)
    return _LENGTH.pack(len(data)) + data


class _Pipes(asyncio.SubprocessProtocol):
    def __init__(self) -> None:
        self.waiting: deque[asyncio.Future[bytes]] = deque()
        self.ended = asyncio.Event()
        self._received = bytearray()

    def pipe_data_received(self, _fd: int, data: bytes) -> None:
        self._received += data
        while len(self._received) >= _LENGTH.size:
            end = _LENGTH.size + _LENGTH.unpack_from(self._received)[0]
            if len(self._received) < end:
                return
            if not (answer := self.waiting.popleft()).done():
                answer.set_result(bytes(self._received[_LENGTH.size : end]))
            del self._received[:end]

    def connection_lost(self, _error: Exception | None) -> None:
        self.ended.set()
        for answer in self.waiting:
            if not answer.done():
                answer.set_exception(ChildEndedError())


class ChildProcess:
    """It starts with its first call, and again with the first one after it has ended."""

    def __init__(self, *, niceness: int = 0) -> None:
        self.jobs = 0
        """Running or waiting."""
        self._niceness = niceness
        self._turn = asyncio.Lock()
        self._running: tuple[asyncio.SubprocessTransport, _Pipes] | None = None

    async def call(self, job: Callable[[], T], seconds: float) -> T:
        """Raises what the job raises, `OSError`, or `TimeoutError` after stopping the process."""
        self.jobs += 1
        try:
            answer = await self._ask(_framed(job), seconds)
        finally:
            self.jobs -= 1
        outcome: tuple[T, Exception | None, str] = pickle.loads(answer)
        result, error, trace = outcome
        if error:
            raise error from RuntimeError(f"In the child process:\n{trace}")
        return result

    async def stop(self) -> None:
        """End the process, with any jobs in it."""
        async with self._turn:
            await self._end()

    async def _ask(self, message: bytes, seconds: float) -> bytes:
        async with self._turn:
            if self._running is None or self._running[1].ended.is_set():
                await self._end()
                self._running = await self._start()
            transport, pipes = self._running
        answer: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        pipes.waiting.append(answer)
        requests: Any = transport.get_pipe_transport(0)
        requests.write(message)
        try:
            async with asyncio.timeout(seconds):
                return await answer
        except TimeoutError:
            await self.stop()
            raise

    async def _start(self) -> tuple[asyncio.SubprocessTransport, _Pipes]:
        return await asyncio.get_running_loop().subprocess_exec(
            _Pipes,
            *(sys.executable, "-P", "-m", __name__, str(self._niceness)),
            stderr=None,
            pipesize=_PIPE_BYTES,
            env=_SMALL_HEAP | os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )

    async def _end(self) -> None:
        if self._running:
            (transport, pipes), self._running = self._running, None
            transport.close()
            await pipes.ended.wait()


def _answer(request: bytes, answers: BinaryIO) -> None:
    try:
        answer = _framed((pickle.loads(request)(), None, ""))
    except Exception as error:
        try:
            answer = _framed((None, error, traceback.format_exc()))
        except Exception as unpicklable:
            answer = _framed((None, unpicklable, traceback.format_exc()))
    answers.write(answer)
    answers.flush()


def _serve(niceness: int) -> None:
    """Jobs run on a second thread, so that a bot that is killed outright takes even a long one with it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and is for the bot.
    if hasattr(os, "nice"):
        os.nice(niceness)
    requests, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    runner = ThreadPoolExecutor(1)
    while header := requests.read(_LENGTH.size):
        runner.submit(_answer, requests.read(*_LENGTH.unpack(header)), answers)
    os._exit(0)


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
