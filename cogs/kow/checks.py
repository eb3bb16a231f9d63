"""A sight check in chat, and the buttons under its answer."""

import secrets

import discord

from bot.battlefields import versions
from bot.battlefields.forms import Form
from bot.games import kow
from bot.text.languages import Language
from cogs.core.bot import Interaction, member_language, visitor
from cogs.core.refusals import NO_MENTIONS, RefusalError
from cogs.kow import messages, modals, reports
from cogs.kow.battlefield import saved, saved_scene
from cogs.kow.examples import EXAMPLES
from cogs.kow.messages import Verb, button


def _buttons(
    _: Language, number: int, verdict: kow.Verdict | None
) -> list[discord.ui.Button[discord.ui.View]]:
    buttons = (
        [button(_("Roll the die"), Verb.ROLL, number, main=True)] if verdict is kow.Verdict.MARGINAL else []
    )
    buttons.append(button(_("Edit"), Verb.EDIT, number))
    return buttons + ([button(_("Swap"), Verb.SWAP, number)] if verdict else [])


async def _post_answer(interaction: Interaction, form: Form) -> None:
    _ = await messages.shared_language(interaction)
    rules = await messages.server_rules(interaction)
    report, kept = await messages.calculate(
        len(form.stored or form.text), reports.answer, _.code, rules, form
    )
    await messages.post(
        interaction, report, *_buttons(_, await messages.keep(interaction, kept), report.verdict)
    )


async def answer(interaction: Interaction, form: Form) -> None:
    """Every answer is a message of its own, so a verdict and its die are never edited away."""
    async with messages.working(interaction):
        await _post_answer(interaction, form)


async def answer_file(
    interaction: Interaction, file: discord.Attachment, viewer: str = "", target: str = ""
) -> None:
    async with messages.working(interaction):
        text = kow.scene_text(await messages.download(file))
        await _post_answer(interaction, Form(text=text, viewer=viewer, target=target))


async def show_examples(interaction: Interaction) -> None:
    async with messages.working(interaction):
        for text in EXAMPLES:
            await _post_answer(interaction, Form(text=text, viewer="A", target="C"))


async def check(interaction: Interaction, viewer: str, target: str) -> None:
    """The saved battlefield if there is one and a unit is named. Otherwise the modal asks."""
    scene = (await saved(interaction)).scene
    form = Form(viewer=viewer, target=target)
    if scene and (viewer or target):
        await answer(
            interaction, Form(stored=scene, viewer=viewer or target, target=target if viewer else "")
        )
    else:
        modal = modals.check_modal(member_language(interaction), form, 0, has_battlefield=bool(scene))
        await interaction.response.send_modal(modal)


async def check_post(interaction: Interaction, post: discord.Message) -> None:
    files = [file for file in post.attachments if file.filename.lower().endswith((".txt", ".json"))]
    if files:
        return await answer_file(interaction, files[0])
    form = Form(text=post.content, among_talk=True)
    async with messages.keeping(interaction, form, Verb.EDIT):
        await answer(interaction, form)
    return None


async def submitted(interaction: Interaction, number: int) -> None:
    typed = modals.filled_in(interaction)
    form = Form(text=typed.get("scene", ""), viewer=typed.get("viewer", ""), target=typed.get("target", ""))
    async with messages.keeping(interaction, form, Verb.EDIT):
        await messages.admit(interaction)
        earlier = await messages.recall(interaction, number) if number else Form()
        form.among_talk = earlier.among_talk
        if not form.text.strip():
            form.text, form.stored = "", earlier.stored or await saved_scene(interaction)
        await answer(interaction, form)


async def edit(interaction: Interaction, number: int) -> None:
    _ = member_language(interaction)
    form = await messages.recall(interaction, number)
    if form.tape:
        modal = modals.tape_modal(_, form.tape, number)
    else:
        modal = modals.check_modal(_, form, number, has_battlefield=bool((await saved(interaction)).scene))
    await interaction.response.send_modal(modal)


async def swap(interaction: Interaction, number: int) -> None:
    form = await messages.recall(interaction, number)
    form.viewer, form.target = form.target, form.viewer
    await answer(interaction, form)


async def roll(interaction: Interaction, number: int) -> None:
    form, asker = await messages.recall(interaction, number), visitor(interaction)
    die, is_first = await interaction.client.database.write(
        lambda tx: versions.settle_die(tx, asker.server, number, 1 + secrets.randbelow(6))
    )
    assert interaction.message
    shown = [part for row in interaction.message.components for part in getattr(row, "children", ())]
    if not any(part.custom_id == interaction.custom_id for part in shown):
        _ = member_language(interaction)
        raise RefusalError(_("The die has been rolled already, and it showed {die}.", die=die))
    _ = await messages.shared_language(interaction)
    names = {"viewer": reports.quote(form.viewer), "target": reports.quote(form.target)}
    if die >= kow.SEES_ON:
        outcome = _("{viewer} sees {target}.", **names)
    else:
        outcome = _("{viewer} does not see {target}.", **names)
    if is_first:
        rolled = _("{who} rolled a {die}.", who=reports.quote(asker.name), die=die)
    else:
        # The first roll's edit was lost, or is still on its way.
        rolled = _("The die showed {die}.", die=die)
    await interaction.response.edit_message(
        content=f"{interaction.message.content}\n🎲 {rolled} **{outcome}**",
        view=messages.row(*_buttons(_, number, kow.Verdict.VISIBLE)),
        allowed_mentions=NO_MENTIONS,
    )
