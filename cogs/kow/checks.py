"""A sight check in chat, and the buttons under its answer."""

import secrets

import discord
from discord import ButtonStyle

from bot.battlefields import saved_checks
from bot.battlefields.forms import Form
from bot.battlefields.refusals import BattlefieldCause
from bot.games import kow
from bot.refusal import RefusalError
from bot.text.languages import Language
from cogs.core.content import Content, Part, button, row
from cogs.core.request import Request
from cogs.kow import messages, modals, reports
from cogs.kow.battlefield import saved
from cogs.kow.messages import LOS, Verb, calculate, download


def _buttons(_: Language, number: int, verdict: kow.Verdict | None) -> list[Part]:
    buttons = [button(_("Edit"), LOS, Verb.EDIT, number)]
    if verdict is kow.Verdict.MARGINAL:
        buttons.insert(0, button(_("Roll the die"), LOS, Verb.ROLL, number, style=ButtonStyle.primary))
    return buttons + ([button(_("Swap"), LOS, Verb.SWAP, number)] if verdict else [])


async def answer(request: Request, form: Form) -> None:
    """Every answer is a message of its own, so a verdict and its die are never edited away."""
    _, scene = request.shared_language, form.stored or form.text
    report, kept = await calculate(request, scene, reports.answer, _.code, request.settings.kow_rules, form)
    await request.think(private=False)
    number = await messages.keep(request, kept)
    await request.post(messages.content_of(report, *_buttons(_, number, report.verdict)))


async def check(request: Request, viewer: str, target: str, file: discord.Attachment | None) -> None:
    """The file, or the saved battlefield if there is one and a unit is named. Otherwise a form asks."""
    if file:
        return await answer(request, Form(text=await download(request, file), viewer=viewer, target=target))
    battlefield = await saved(request)
    if (scene := battlefield.scene) and (viewer or target):
        form = Form(viewer=viewer or target, target=target if viewer else "")
        form.take_scene_of(battlefield)
        return await answer(request, form)
    form = Form(viewer=viewer, target=target)
    return await request.show_form(modals.check_modal(request.language, form, 0, has_battlefield=bool(scene)))


async def check_post(request: Request, post: discord.Message) -> None:
    files = [file for file in post.attachments if file.filename.lower().endswith((".txt", ".json"))]
    if files:
        return await check(request, "", "", files[0])
    form = Form(text=post.content, among_talk=True)
    async with messages.offering_a_fix(request, form, Verb.EDIT):
        await answer(request, form)
    return None


async def submitted(request: Request, number: int) -> None:
    typed = request.typed
    form = Form(text=typed.get("scene", ""), viewer=typed.get("viewer", ""), target=typed.get("target", ""))
    async with messages.offering_a_fix(request, form, Verb.EDIT):
        earlier = await messages.recall(request, number) if number else Form()
        form.among_talk, form.authors, form.source = earlier.among_talk, earlier.authors, earlier.source
        if not form.text.strip():
            form.text, form.stored = "", earlier.stored
            if not form.stored:
                form.take_scene_of(await saved(request))
        await answer(request, form)


async def edit(request: Request, number: int) -> None:
    _, form = request.language, await messages.recall(request, number)
    if form.tape:
        modal = modals.tape_modal(_, form.tape, number)
    else:
        modal = modals.check_modal(_, form, number, has_battlefield=bool((await saved(request)).scene))
    await request.show_form(modal)


async def swap(request: Request, number: int) -> None:
    form = await messages.recall(request, number)
    form.viewer, form.target = form.target, form.viewer
    await answer(request, form)


async def roll(request: Request, number: int) -> None:
    assert request.clicked
    thrown = 1 + secrets.randbelow(6)
    form, die, is_first = await saved_checks.settle_die(request.database, request.server, number, thrown)
    shown = [part for each in request.clicked.components for part in getattr(each, "children", ())]
    if not any(part.custom_id == request.interaction.custom_id for part in shown):
        raise RefusalError(BattlefieldCause.ALREADY_ROLLED, die=die)
    _ = request.shared_language
    names = {"viewer": reports.quote(form.viewer), "target": reports.quote(form.target)}
    if die >= kow.SEES_ON:
        outcome = _("{viewer} sees {target}.", **names)
    else:
        outcome = _("{viewer} does not see {target}.", **names)
    if is_first:
        rolled = _("{who} rolled a {die}.", who=reports.quote(request.visitor.name), die=die)
    else:
        # The first roll's edit was lost, or is still on its way.
        rolled = _("The die showed {die}.", die=die)
    text = f"{request.clicked.content}\n🎲 {rolled} **{outcome}**"
    await request.edit(Content(text, row(*_buttons(_, number, kow.Verdict.VISIBLE)), keeps_files=True))
