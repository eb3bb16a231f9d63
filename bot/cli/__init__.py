"""The `wingbean` command. Each subcommand imports what it needs when it runs, so that all start quickly."""

import typer

from bot.cli import _charge, _flying, _hosting, _los, _maintenance, _replay
from bot.cli._arguments import DiscreetGroup
from bot.text.languages import host_language

_ = host_language()

app = typer.Typer(
    cls=DiscreetGroup,
    help=_("Flying Chess and Kings of War line of sight, for Discord."),
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for _commands in (_hosting, _maintenance, _flying, _replay, _los, _charge):
    app.add_typer(_commands.app)


def main() -> None:
    app()
