"""`wingbean replay`: checking a finished game's record."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli._exit import BAD_INPUT, fail, write_or_fail
from bot.text.languages import host_language

if TYPE_CHECKING:
    from bot.tables.records.record import Record
    from bot.tables.records.replay import AlteredRecordError

_ = host_language()
app = typer.Typer()


@app.command(help=_("Check a finished game's dice and moves, from its secret up."))
def replay(
    record: Annotated[typer.FileBinaryRead, typer.Argument(help=_("The file from /flying replay."))],
    gif: Annotated[Path | None, typer.Option(help=_("Also write the game as an animation."))] = None,
) -> None:
    from bot.tables.records import replay

    game = _read(record.read())
    try:
        *_earlier, (state, _events) = replay.replay(game)
    except replay.AlteredRecordError as error:
        fail(_what_was_altered(error))
    typer.echo(
        _(
            "The record is sound. Dice checked: {dice}. Steps checked: {steps}. Won by: {winners}.\n"
            "Compare its commitment with the one that you saw at the start:\n{commitment}",
            dice=state.dice_drawn,
            steps=len(game.steps),
            winners=_.listing(list(game.winners)),
            commitment=game.commitment,
        )
    )
    if gif:
        from renderers.flying.replay import replay_gif

        write_or_fail(gif, replay_gif(game), _)


def _read(data: bytes) -> "Record":
    from pydantic import ValidationError

    from bot.decoding import decode
    from bot.tables.records.record import Record

    try:
        return Record.model_validate(json.loads(decode(data)))
    except ValidationError as error:
        fault = error.errors()[0]
        place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
        cause = f"{place}: {fault['msg']}" if place else fault["msg"]
    except (ValueError, RecursionError) as error:
        cause = str(error)
    return fail(_("This is not a game record that I can read. {cause}", cause=cause), BAD_INPUT)


def _what_was_altered(error: "AlteredRecordError") -> str:
    from bot.tables.records.replay import Altered

    step = str(error.step)
    found, expected = (side.as_json() if side else "" for side in (error.found, error.expected))
    both = _("The record has: {found}\nIt should be:   {expected}", found=found, expected=expected)
    return {
        Altered.SECRET: _("The secret or the commitment was altered: one is not the other's SHA-256."),
        Altered.PLAYERS: _(
            "The players were altered: they do not fit the mode, or the first is not among them."
        ),
        Altered.ACTION: _("Step {step} was altered: the rules do not allow it there.", step=step)
        + f"\n{found}",
        Altered.DIE: _("Die {die}, in step {step}, was altered.", die=str(error.die), step=step)
        + f"\n{both}",
        Altered.MOVE: _("The move in step {step} was altered.", step=step) + f"\n{both}",
        Altered.UNFINISHED: _("The record stops at step {step}, before the game's end.", step=step),
        Altered.WINNERS: _("The winners were altered: the moves give another result."),
    }[error.what]
