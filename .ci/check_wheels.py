"""`python check_wheels.py UV` checks that the locked dependencies install everywhere without a compiler.

It tries each system and processor below with each Python that pyproject.toml allows. It installs nothing.
"""

import re
import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

CLONE = Path(__file__).resolve().parents[1]
PROCESSORS = ("x86_64", "aarch64")
SYSTEMS = ("pc-windows-msvc", "apple-darwin", "unknown-linux-gnu")


def allowed_pythons() -> list[str]:
    """Return each version of Python that the project allows, such as "3.11"."""
    allowed = tomllib.loads((CLONE / "pyproject.toml").read_text())["project"]["requires-python"]
    if not (bounds := re.fullmatch(r">=3\.(\d+),<3\.(\d+)", allowed)):
        sys.exit("requires-python needs an upper bound, or uv may fetch a Python that has no wheels yet.")
    return [f"3.{minor}" for minor in range(int(bounds[1]), int(bounds[2]))]


def main(uv: str) -> None:
    # The default groups are included, as `uv run` installs them unless it is told otherwise.
    export = [uv, "export", "--quiet", "--frozen", "--all-extras", "--no-emit-project", "--no-hashes"]
    locked = subprocess.check_output(export, cwd=CLONE)
    failed = []
    with TemporaryDirectory() as empty:
        install = [uv, "pip", "install", "--quiet", "--dry-run", "--target", empty, "--requirement", "-"]
        install += ["--python", sys.executable, "--no-deps", "--only-binary", ":all:"]
        targets = list(product(allowed_pythons(), PROCESSORS, SYSTEMS))
        for python, processor, system in targets:
            target = ["--python-version", python, "--python-platform", f"{processor}-{system}"]
            if subprocess.run([*install, *target], input=locked, cwd=empty).returncode:
                failed.append(f"Python {python} on {processor}-{system}")
    if failed:
        sys.exit("\n".join(["A dependency has no wheel for:", *failed]))
    print(f"Every dependency has a wheel for all {len(targets)} pairs of Python and platform.")


if __name__ == "__main__":
    main(sys.argv[1])
