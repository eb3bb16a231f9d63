import pytest

from cogs.core.executors import stop_worker


@pytest.fixture(autouse=True)
async def _no_worker_is_left():
    yield
    await stop_worker()
