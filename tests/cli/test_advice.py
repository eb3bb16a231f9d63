from pathlib import Path

import pytest
from discord.ext import commands

from bot.cli._advice import advice
from bot.db.errors import Fault, StorageError
from bot.refusal import RefusalError
from bot.settings import Mistake, Settings
from bot.text.languages import language

_ = language()


@pytest.mark.parametrize("fault", Fault)
def test_every_storage_fault_names_the_database_or_what_to_change(fault):
    said = advice(_, StorageError(fault, Path("beans.db"), "3.31.1"))
    instead = {Fault.OLD_SQLITE: "3.31.1", Fault.NO_EXTRA: "[postgres]", Fault.GARBLED_URL: "postgresql://"}
    assert instead.get(fault, "beans.db") in said


@pytest.mark.parametrize("mistake", Mistake)
def test_every_mistake_names_its_setting_or_file(mistake):
    said = advice(_, RefusalError(mistake, file=".env", portal="", address="", detail=""))
    assert any(name in said for name in ("DISCORD_TOKEN", "DATABASE_PATH", "METRICS_PORT", ".env"))


def test_a_full_disk_is_named_when_it_stops_a_cog_from_loading():
    full = StorageError(Fault.FULL, Path("beans.db"))
    failure = commands.ExtensionFailed("cogs.flying.cog", full)
    failure.__cause__ = full
    assert "is full" in advice(_, failure)


def test_a_file_that_notepad_named_is_pointed_out():
    Path(".env.txt").touch()
    with pytest.raises(RefusalError) as refused:
        Settings().token()
    assert "without the .txt" in advice(_, refused.value)


def test_a_bug_is_not_blamed_on_the_host():
    assert advice(_, KeyError("seat")) is None
