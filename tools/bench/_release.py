"""The release that the load benchmark measures this checkout against."""

import os
import shutil
import subprocess
import sys

from tests.support.standin.process import THIS_CHECKOUT, Checkout

RELEASE = "d49cbf8"


def check_out(folder):
    """With the libraries that it locked, on this Python. If it cannot be had, say why and give None."""
    archive, root = folder / "release.tar", folder / "release"
    uv, environment = os.environ.get("UV", "uv"), folder / "release-environment"
    try:
        _run("git", "-C", THIS_CHECKOUT.root, "archive", "--output", archive, RELEASE)
        shutil.unpack_archive(archive, root)
        options = ("--frozen", "--no-dev", "--no-install-project", "--python", sys.executable)
        _run(uv, "sync", "--project", root, *options, UV_PROJECT_ENVIRONMENT=str(environment))
    except (OSError, subprocess.CalledProcessError) as error:
        why = getattr(error, "stderr", "").strip() or error
        print(
            f"Going on WITHOUT the release {RELEASE}, which needs git, uv and a clone with its history: {why}"
        )
        return None
    return Checkout(root, str(environment / "bin" / "python"), "tests.standin.launcher")


def _run(*command, **variables):
    subprocess.run(command, env=os.environ | variables, check=True, capture_output=True, text=True)
