"""Sending answers and refusals, and keeping the forms behind their buttons."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from enum import StrEnum
from io import BytesIO
from typing import Any, TypeVar

import discord

from bot.battlefields import versions
from bot.battlefields.forms import Form
from bot.games import kow
from bot.text.kow.problems import describe
from bot.text.languages import Language
from bot.text.quoting import shorten
from cogs.core.bot import Interaction, member_language, now, visitor
from cogs.core.executors import in_worker
from cogs.core.gates import Feature, check_gate
from cogs.core.permissions import missing_permissions
from cogs.core.refusals import NO_MENTIONS, RefusalError, answering, tell
from cogs.core.responder import unwatched
from cogs.kow.reports import ROOM, Report, fitting, quote

T = TypeVar("T")

_ID = re.compile(r"los:([a-z-]+):(\d{1,18})(?::(\w*))?")
_SMALL_SCENE = 1500
"""Characters. A scene of this size is checked and drawn in about a tenth of a second."""


class Verb(StrEnum):
    """Ids are `los:VERB:NUMBER[:DETAIL]`, and posted ones must keep working."""

    EDIT = "edit"
    SWAP = "swap"
    ROLL = "roll"
    ANSWER = "answer"
    MEASURE = "measure"
    FIX_SCENE = "fix-scene"
    UNDO = "undo"
    RULES = "rules"
    CHECK_FORM = "check-form"
    TAPE_FORM = "tape-form"
    SCENE_FORM = "scene-form"


def custom_id(verb: Verb, number: int, detail: str = "") -> str:
    return f"los:{verb}:{number}" + (f":{detail}" if detail else "")


def read_id(interaction: Interaction) -> tuple[str, int, str] | None:
    found = _ID.fullmatch(interaction.custom_id or "")
    return (found[1], int(found[2]), found[3] or "") if found else None


def button(
    label: str, verb: Verb, number: int, detail: str = "", *, main: bool = False
) -> discord.ui.Button[Any]:
    style = discord.ButtonStyle.primary if main else discord.ButtonStyle.secondary
    return discord.ui.Button(label=label, style=style, custom_id=custom_id(verb, number, detail))


def row(*buttons: discord.ui.Item[Any]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for each in buttons:
        view.add_item(each)
    return unwatched(view)


async def shared_language(interaction: Interaction) -> Language:
    return await interaction.client.server_language(interaction.guild_id)


async def server_rules(interaction: Interaction) -> str:
    return (await interaction.client.server_settings(interaction.guild_id)).kow_rules


async def calculate(size: int, function: Callable[..., T], *arguments: object) -> T:
    """Off the event loop, and out of this process if the scene's text is long."""
    return await (asyncio.to_thread if size <= _SMALL_SCENE else in_worker)(function, *arguments)


@asynccontextmanager
async def serving(interaction: Interaction) -> AsyncIterator[None]:
    """As `answering`, and it puts a refused scene into words."""
    async with answering(interaction):
        try:
            yield
        except kow.SceneError as error:
            await refuse(interaction, error)


async def admit(interaction: Interaction) -> None:
    await check_gate(interaction, Feature.LOS)
    if not interaction.app_permissions.attach_files:
        _ = member_language(interaction)
        missing = _.listing(missing_permissions(_, interaction))
        raise RefusalError(_("To show diagrams here I need these permissions: {missing}.", missing=missing))


@asynccontextmanager
async def working(interaction: Interaction) -> AsyncIterator[None]:
    """Promise a public answer. If it fails, take that back, or Discord would make the refusal public."""
    await interaction.response.defer(thinking=True)
    try:
        yield
    except Exception:
        with suppress(discord.HTTPException):
            # Until it is edited, the next reply would take its place, deleted or not.
            await interaction.edit_original_response(content="…")
            await interaction.delete_original_response()
        raise


def text_file(text: str, name: str) -> discord.File:
    return discord.File(BytesIO(text.encode()), name)


def attachments(report: Report) -> list[discord.File]:
    files = [text_file(report.in_full, "list.txt")] if report.in_full else []
    if picture := report.picture:
        name = f"sight.{picture.extension}"
        files.insert(0, discord.File(BytesIO(picture.data), name, description=shorten(report.alt, 1024)))
    return files


async def post(interaction: Interaction, report: Report, *buttons: discord.ui.Item[Any]) -> None:
    """Under `working`."""
    await interaction.followup.send(
        report.text, files=attachments(report), view=row(*buttons), allowed_mentions=NO_MENTIONS
    )


async def refuse(interaction: Interaction, error: kow.SceneError, *buttons: discord.ui.Item[Any]) -> None:
    _ = member_language(interaction)
    lines, cut = fitting(_, [f"- {describe(_, problem, quote)}" for problem in error.problems], ROOM)
    whole = "\n".join(describe(_, problem, str) for problem in error.problems)
    files = [text_file(whole, "problems.txt")] if cut else []
    await tell(
        interaction, "\n".join([_("That does not work yet:"), *lines]), files=files, view=row(*buttons)
    )


@asynccontextmanager
async def keeping(interaction: Interaction, form: Form, verb: Verb) -> AsyncIterator[None]:
    """However this fails, the member gets a button that brings back what they typed."""
    _ = member_language(interaction)
    try:
        yield
    except (kow.SceneError, RefusalError) as error:
        again = button(_("Fix it"), verb, await keep(interaction, form), main=True)
        if isinstance(error, kow.SceneError):
            await refuse(interaction, error, again)
        else:
            await tell(interaction, str(error), view=row(again))
    except Exception:
        # The database may be what failed, so the text goes back as a file.
        typed = "\n".join(form.tape.corners.values()) if form.tape else form.text
        with suppress(discord.HTTPException):
            await tell(interaction, _("Here is what you typed."), file=text_file(typed, "scene.txt"))
        raise


async def keep(interaction: Interaction, form: Form) -> int:
    server, kept = visitor(interaction).server, form.model_dump_json(exclude_defaults=True)
    return await interaction.client.database.write(lambda tx: versions.keep_form(tx, server, kept, now()))


async def recall(interaction: Interaction, number: int) -> Form:
    kept = await versions.form(interaction.client.database.reader, visitor(interaction).server, number)
    if kept is None:
        _ = member_language(interaction)
        raise RefusalError(
            _(
                "I keep a check for {days} days, and this one is gone. Please ask again.",
                days=versions.FORM_DAYS,
            )
        )
    return Form.model_validate_json(kept)


async def download(attachment: discord.Attachment) -> bytes:
    """Raises `SceneError`, without fetching it, if it is too large."""
    if attachment.size > kow.MAX_BYTES:
        raise kow.SceneError(kow.Problem(kow.Cause.TOO_LARGE, figures=(kow.MAX_BYTES // 1024,)))
    return await attachment.read()
