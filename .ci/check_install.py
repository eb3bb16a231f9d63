"""`python -I check_install.py CLONE` checks the Wingbean installed in that Python against the clone.

It must have no extra, or with `postgres` after CLONE, that one.
"""

import asyncio
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.db import facts
from bot.db.database import Database
from bot.text.languages import language, language_codes


def check_files(clone: Path) -> None:
    for package in ("bot", "cogs", "renderers"):
        installed = Path(import_module(package).__path__[0])
        assert not installed.is_relative_to(clone), f"{package} was imported from the clone"
        for source in (clone / package).rglob("*.*"):
            inside = source.relative_to(clone / package)
            if "__pycache__" not in inside.parts:
                assert (installed / inside).exists(), f"{package}/{inside} was not packaged"
    for cog in clone.glob("cogs/*/cog.py"):
        import_module(f"cogs.{cog.parent.name}.cog")  # Fails if it needs a development dependency.


async def check_database(path: Path) -> None:
    async with Database(path) as database:
        await facts.remember(database, "installed", "yes")
        assert await facts.recall(database, "installed") == "yes"


def check_refusal(folder: str, command: str, expected: str, **variables: str) -> None:
    environment = {**os.environ, "DISCORD_TOKEN": "", "LANGUAGE": "en", "LC_MESSAGES": "en_US.UTF-8"}
    program = Path(sys.executable).with_name("wingbean")
    done = subprocess.run(
        [program, command],
        cwd=folder,
        env=environment | variables,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 1, done
    assert done.stderr.startswith(expected), done


def main() -> None:
    check_files(Path(sys.argv[1]).resolve())
    languages = [language(code).code for code in language_codes()]
    with TemporaryDirectory() as folder:
        asyncio.run(check_database(Path(folder, "wingbean.db")))
        check_refusal(folder, "run", "DISCORD_TOKEN is not set")
        check_refusal(folder, "demo", "The demo needs the `demo` extra")
        if "postgres" in sys.argv[2:]:
            check_refusal(folder, "audit", "That is not a PostgreSQL URL", DATABASE_URL="garbled")
        else:
            check_refusal(folder, "audit", "PostgreSQL needs the `postgres` extra", DATABASE_URL="garbled")
    print(f"{sys.prefix}: files, database, command and languages ({', '.join(languages)}) are in order")


if __name__ == "__main__":
    main()
