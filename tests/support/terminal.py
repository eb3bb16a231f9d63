"""The `wingbean` command, run in this process."""

from typer.testing import CliRunner

from bot.cli import app


def wingbean(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    return result.exit_code, result.output
