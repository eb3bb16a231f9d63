import pytest_asyncio

from tests.support.databases import empty_database
from tests.support.running_bot import SHORT_WAITS, run_bot


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _shared(request, kind_of_database, tmp_path_factory):
    constants = SHORT_WAITS | getattr(request.module, "CONSTANTS", {})
    shards = getattr(request.module, "SHARDS", 1)
    with empty_database(kind_of_database, tmp_path_factory.mktemp("running")) as location:
        async with run_bot(location, constants, shards) as started:
            yield started


@pytest_asyncio.fixture(loop_scope="module")
async def running(_shared):
    """One process serves a module's tests, as it takes a second or two to start. No fault may escape it."""
    if _shared.bot.process.returncode is not None:
        await _shared.start()
    yield _shared
    log, _shared.bot.output = _shared.bot.output, ""
    print(log)
    await _shared.standin.clear_faults()
    if _shared.bot.process.returncode is None:
        await _shared.bot.control("reset")
    assert "Traceback" not in log
