import pytest
import simcord
from hypothesis import settings

from bot.client import create_bot
from bot.db.database import Database
from tests.support.server import Server
from tests.support.standin.guard import allow_only_loopback

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

allow_only_loopback()


@pytest.fixture(autouse=True)
def _own_environment(tmp_path, monkeypatch):
    """No test sees the developer's token, `.env`, database or language."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("DATABASE_PATH", str(tmp_path / "wingbean.db"))
    monkeypatch.setenv("LC_MESSAGES", "en_US.UTF-8")


@pytest.fixture
async def database(tmp_path):
    async with Database(tmp_path / "store.db") as opened:
        yield opened


@pytest.fixture
async def env():
    running = simcord.Env(create_bot(), settle_timeout=30)
    try:
        await running.start()
        yield running
    finally:
        await running.shutdown()
        await running.bot.release()
    running.raise_errors()


@pytest.fixture
def server(env, caplog):
    """A simulated server. The test fails if the bot logged an error that the test did not clear."""
    yield Server(env)
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"] == []
