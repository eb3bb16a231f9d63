"""`wingbean doctor`, `audit` and `backup`. All three work beside a running bot."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from bot.cli._exit import fail
from bot.text.languages import host_language

_ = host_language()

app = typer.Typer()


@app.command(help=_("Check the settings, the database and the fonts. It does not contact Discord."))
def doctor() -> None:
    from bot.cli._doctor import Level, run_checks

    results = list(run_checks(_))
    marks = {Level.GOOD: _("ok"), Level.NOTE: _("note"), Level.BAD: _("PROBLEM")}
    for level, text in results:
        typer.echo(f"[{marks[level]}] {text}")
    raise typer.Exit(int(any(level is Level.BAD for level, _text in results)))


@app.command(help=_("Rebuild every balance and hold from the ledger's entries, and list what disagrees."))
def audit() -> None:
    from bot.economy.audit import audit as run_audit

    with _database() as path:
        report = run_audit(path)
    for finding in report.findings:
        figures = {"subject": str(finding.subject), "found": finding.found, "expected": finding.expected}
        text = _(finding.check.value, **figures)
        typer.echo(_("Server {server}: {finding}", server=str(finding.server), finding=text))
    if report.findings:
        fail(_("The ledger does not balance. Keep a copy of {path}, then restore a backup.", path=path))
    counts = {"accounts": report.accounts, "entries": report.entries}
    typer.echo(_("The ledger balances. Accounts: {accounts}. Entries: {entries}.", **counts))


@app.command(help=_("Copy the database to a new file. It is safe while the bot runs."))
def backup(file: Annotated[Path, typer.Argument(help=_("Where to write the copy."))]) -> None:
    from bot.db.backup import back_up

    with _database() as path:
        try:
            back_up(path, file)
        except FileExistsError:
            fail(_("{file} already exists, and I overwrite nothing. Give a new file's name.", file=file))
        except OSError as error:
            detail = error.strerror or error
            fail(_("I cannot write {file} ({detail}). Check its folder and disk.", file=file, detail=detail))
    typer.echo(_("Copied {path} to {file}", path=path, file=file.absolute()))


@contextmanager
def _database() -> Iterator[Path]:
    """The database's path. What is wrong with the settings or the file ends the command with advice."""
    from bot.cli._advice import advice
    from bot.db.errors import StorageError
    from bot.refusal import RefusalError
    from bot.settings import Settings

    try:
        yield Settings().database_path.absolute()
    except (RefusalError, StorageError) as error:
        fail(advice(_, error) or str(error))
