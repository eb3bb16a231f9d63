"""`python replay_dockerfile.py ROOT` follows the Dockerfile with ROOT for `/`, and checks what it installed.

The `python` and `pip` on the PATH play the base image's, so they should be a throw-away environment's.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path
from string import Template

CLONE = Path(__file__).resolve().parents[1]
# These would change the machine that runs the check.
SYSTEM_STEPS = ("apt-get ", "useradd ")


def instructions() -> list[tuple[str, str]]:
    text = re.sub(r"(?m)^\s*#.*\n", "", (CLONE / "Dockerfile").read_text()).replace("\\\n", " ")
    return re.findall(r"(?m)^(\w+) +(.+)$", text)


def is_ignored(source: str) -> bool:
    ignored = False
    for rule in (CLONE / ".dockerignore").read_text().splitlines():
        if fnmatch(source, rule.removeprefix("!")):
            ignored = not rule.startswith("!")
    return ignored


class Stage:
    def __init__(self, root: Path) -> None:
        self.root = self.workdir = root
        self.environment = dict(os.environ)
        root.mkdir(parents=True)

    def path(self, name: str) -> Path:
        return self.root / name[1:] if name.startswith("/") else self.workdir / name

    def set(self, assignments: str) -> None:
        for assignment in shlex.split(assignments):
            name, value = assignment.split("=", 1)
            rooted = f"{self.root}{value}" if value.startswith("/") else value
            self.environment[name] = Template(rooted).substitute(self.environment)

    def copy(self, source: Path, target: str) -> None:
        if source.is_dir():
            shutil.copytree(source, self.path(target), symlinks=True, dirs_exist_ok=True)
        else:
            shutil.copy(source, self.path(target))

    def run(self, command: str) -> None:
        subprocess.run(command, shell=True, cwd=self.workdir, env=self.environment, check=True)


def replay(root: Path) -> None:
    stages: dict[str, Stage] = {}
    start: dict[str, list[str]] = {}
    for keyword, rest in instructions():
        match keyword, rest.split():
            case "FROM", [*_, name]:
                stage = stages[name] = Stage(root / str(len(stages)))
            case "ENV", _:
                stage.set(rest)
            case "WORKDIR", [name]:
                stage.workdir = stage.path(name)
                stage.workdir.mkdir(parents=True, exist_ok=True)
            case "COPY", [origin, source, target] if origin.startswith("--from="):
                stage.copy(stages[origin.removeprefix("--from=")].path(source), target)
            case "COPY", [*sources, target]:
                for source in sources:
                    assert not is_ignored(source), f".dockerignore hides {source}"
                    stage.copy(CLONE / source, target)
            case "RUN", _ if rest.startswith(SYSTEM_STEPS):
                print("Not replayed:", *rest.split(), flush=True)
            case "RUN", _:
                stage.run(rest)
            case "ENTRYPOINT" | "CMD", _:
                start[keyword] = json.loads(rest)
            case "USER" | "VOLUME", _:
                pass
            case _:
                sys.exit(f"cannot replay {keyword} {rest}")
    # With --help the command still refuses a flag that it does not know, but connects to nothing.
    stage.run(shlex.join([*start["ENTRYPOINT"], *start["CMD"], "--help"]) + " >/dev/null")
    stage.run(shlex.join(["python", "-I", str(CLONE / ".ci" / "check_install.py"), str(CLONE), "postgres"]))


if __name__ == "__main__":
    replay(Path(sys.argv[1]).resolve())
