"""`python check_image.py CONTAINER` runs the bot in a buildah container, against the stand-in for Discord.

The container runs the image's own command as the image's own user. Of the clone, it imports only the
launcher that points the bot at the stand-in.
"""

import asyncio
import json
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from shutil import copytree, ignore_patterns
from subprocess import PIPE, STDOUT
from tempfile import TemporaryDirectory

from tests.support.standin.process import Wingbean
from tests.support.standin.server import TOKEN, StandIn
from tests.support.standin.table import Table, replied

CLONE = Path(__file__).resolve().parents[1]
TURNS = 10
# buildah turns every signal into SIGKILL, so a shell inside sends the SIGTERM when its input closes.
UNTIL_TOLD_TO_STOP = '"$@" & read -r _; kill $!; wait $!'


class Container:
    def __init__(self, name: str, checks: Path) -> None:
        image = json.loads(subprocess.check_output(["buildah", "inspect", name]))["OCIv1"]["config"]
        self.entrypoint, self.command = image["Entrypoint"], image["Cmd"]
        options = [f"--volume={checks}:/checks:ro", f"--env=DISCORD_TOKEN={TOKEN}"]
        self._run = ["buildah", "run", *options, "--env=PYTHONPATH=/checks/launcher", name, "--"]

    def output_of(self, *command: str) -> str:
        """Run a command that must succeed, and return what it printed."""
        done = subprocess.run(
            [*self._run, *command], stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    @asynccontextmanager
    async def bot(self, standin: StandIn):
        """Run the image's command until the block ends, and check that it then stops cleanly."""
        launch = ["python", "-m", "tests.support.standin.launcher", str(standin.port), *self.command]
        command = [*self._run, "sh", "-c", UNTIL_TOLD_TO_STOP, "sh", *launch]
        process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=STDOUT)
        bot = Wingbean(process)
        try:
            await bot.says("has connected to Gateway")
            yield
        finally:
            process.stdin.close()
            status = await bot.exit_code()
            print(bot.output)
        assert status == 0
        assert "Wingbean has stopped." in bot.output
        assert "ERROR" not in bot.output


async def play(container: Container) -> None:
    """Play a staked game across a restart, and ask for a sight check."""
    async with StandIn() as standin:
        (channel,) = await standin.chat.add_server()
        table = Table(standin.chat, channel)
        async with container.bot(standin):
            await table.start(stake=5)
        async with container.bot(standin):
            for _turn in range(TURNS):
                before = table.decision
                await table.play()
                assert table.decision > before
            boards = standin.chat.pictures.total()
            await replied(await standin.chat.command(table.people[0], channel, "los example"))
            assert standin.chat.pictures.total() > boards > 0


def main(name: str) -> None:
    with TemporaryDirectory() as folder:
        checks = Path(folder, "checks")
        sources = {part: part for part in (".ci", "bot", "cogs", "renderers")}
        for source, copy in {**sources, "tests/support/standin": "launcher/tests/support/standin"}.items():
            copytree(CLONE / source, checks / copy, ignore=ignore_patterns("__pycache__"))
        subprocess.run(["chmod", "-R", "a+rX", folder], check=True)
        container = Container(name, checks)
        assert container.output_of("id", "-u") == "10001\n"
        print(container.output_of("python", "-I", "/checks/.ci/check_install.py", "/checks", "postgres"))
        asyncio.run(play(container))
        audit = container.output_of(*container.entrypoint, "audit")
        assert "The ledger balances." in audit, audit
        assert "Entries: 0." not in audit, audit
        report = container.output_of(*container.entrypoint, "doctor")
        assert "/data/wingbean.db is sound" in report, report
        assert "can show Chinese text" in report, report
    print("The image played a game across a restart, drew a sight check, and passed its audit.")


if __name__ == "__main__":
    main(sys.argv[1])
