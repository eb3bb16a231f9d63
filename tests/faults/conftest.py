import pytest
import pytest_asyncio

from tests.support.running_bot import SHORT_WAITS, run_bot


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _shared(request, tmp_path_factory):
    constants = SHORT_WAITS | getattr(request.module, "CONSTANTS", {})
    async with run_bot(tmp_path_factory.mktemp("running"), constants) as started:
        yield started


@pytest.fixture
def running(_shared):
    """One process serves a module's tests, as it takes a second or two to start. No fault may escape it."""
    yield _shared
    _shared.standin.mend()
    log, _shared.bot.output = _shared.bot.output, ""
    print(log)
    assert "Traceback" not in log
