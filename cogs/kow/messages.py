"""Working answers out and sending them, and the ids of their buttons and forms."""

from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from enum import StrEnum
from typing import TypeVar

import discord

from bot.battlefields import saved_checks
from bot.battlefields.forms import Form
from bot.battlefields.refusals import BattlefieldCause
from bot.games import kow
from bot.refusal import RefusalError
from bot.text.kow.problems import describe
from bot.text.languages import Language
from bot.text.quoting import isolated, shorten
from cogs.core.calls import timed
from cogs.core.clock import now
from cogs.core.content import Attachment, Content, Part, button, row
from cogs.core.request import Request
from cogs.kow.reports.report import ROOM, TEXT_BOX, Report, fitting, quote

T = TypeVar("T")

LOS = "los"
_SMALL_CHARACTERS, _SMALL_LINES = 1500, 25
"""A scene within both is checked and drawn in about a fifth of a second."""


class Verb(StrEnum):
    """Ids are `los:VERB:NUMBER[:DETAIL]`, and posted ones must keep working."""

    EDIT = "edit"
    SWAP = "swap"
    ROLL = "roll"
    ROLL_COVER = "roll-cover"
    CHARGE = "charge"
    MAKE_CHARGE = "make-charge"
    PAIR = "pair"
    EDITION = "edition"
    MY_EDITION = "my-edition"
    ANSWER = "answer"
    ANSWER_MEASURED = "answer-measured"
    MEASURE = "measure"
    FIX_SCENE = "fix-scene"
    FIX_PLACE = "fix-place"
    FIX_ORDERS = "fix-orders"
    CLEAR = "clear"
    KEEP = "keep"
    SIDE = "side"
    UNDO = "undo"
    RULES = "rules"
    CHECK_FORM = "check-form"
    CHARGE_FORM = "charge-form"
    TAPE_FORM = "tape-form"
    SCENE_FORM = "scene-form"
    PLACE_FORM = "place-form"
    ORDERS_FORM = "orders-form"


@contextmanager
def refusing_bad_scenes(request: Request) -> Iterator[None]:
    try:
        yield
    except kow.SceneError as error:
        _ = request.language
        lines, cut = fitting(_, [f"- {describe(_, problem, quote)}" for problem in error.problems], ROOM)
        whole = "\n".join(describe(_, problem, isolated) for problem in error.problems)
        files = [Attachment("problems.txt", whole.encode())] if cut else []
        refusal = RefusalError(BattlefieldCause.BAD_SCENE, files=files)
        refusal.add_note("\n".join(lines))
        raise refusal from None


async def calculate(
    request: Request,
    scene: str,
    function: Callable[..., T],
    *arguments: object,
    is_light: Callable[[], bool] | None = None,
) -> T:
    """Off the event loop, and out of this process if the scene's text is long or the work is not light."""
    with refusing_bad_scenes(request):
        is_small = len(scene) <= _SMALL_CHARACTERS and len(scene.splitlines()) <= _SMALL_LINES
        if is_small and (is_light is None or await request.bot.short_jobs.run(is_light)):
            return await request.bot.short_jobs.run(function, *arguments)
        await request.think(private=False)
        return await request.bot.worker.run(request.visitor, function, *arguments)


def content_of(report: Report, *controls: Part) -> Content:
    files = [Attachment("list.txt", report.in_full.encode())] if report.in_full else []
    if picture := report.picture:
        files.insert(0, Attachment(f"sight.{picture.extension}", picture.data, shorten(report.alt, 1024)))
    return Content(report.text, row(*controls), tuple(files))


def answers_code(answers: Mapping[kow.Question, bool]) -> list[str]:
    """For the end of an id: a letter for each answer, a capital for yes."""
    return ["".join(asked.upper() if yes else asked for asked, yes in answers.items())] if answers else []


def answer_buttons(
    _: Language, question: kow.Question, given: dict[kow.Question, bool], verb: Verb, number: int
) -> list[Part]:
    answers = {_("Yes"): {question: True}, _("No"): {question: False}}
    if question is kow.Question.OBSCURED:
        answers[_("Too close to call")] = {kow.Question.TOO_CLOSE: True}
    return [
        button(label, LOS, verb, number, *answers_code(given | answer), style=discord.ButtonStyle.primary)
        for label, answer in answers.items()
    ]


@asynccontextmanager
async def offering_a_fix(request: Request, form: Form, verb: Verb) -> AsyncIterator[None]:
    """A refusal comes with a button that brings back what the member typed, if a form can hold that."""
    try:
        yield
    except RefusalError as refusal:
        if len(form.text) > TEXT_BOX:
            raise
        _, number = request.language, await keep(request, form)
        again = button(_("Fix it"), LOS, verb, number, style=discord.ButtonStyle.primary)
        await request.bot.router.explain(request, refusal, row(again))


async def keep(request: Request, form: Form) -> int:
    return await saved_checks.keep(request.database, request.visitor, form, now())


async def recall(request: Request, number: int) -> Form:
    return await saved_checks.recall(request.database, request.server, number)


async def download(request: Request, attachment: discord.Attachment) -> str:
    """One that is too large is not fetched."""
    with refusing_bad_scenes(request):
        if attachment.size > kow.MAX_BYTES:
            raise kow.SceneError(kow.Problem(kow.Cause.TOO_LARGE, figures=(kow.MAX_BYTES // 1024,)))
        return kow.scene_text(await timed(attachment.read()))
