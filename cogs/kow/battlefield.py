"""A channel's saved battlefield: who may change it, changing it, and taking a change back."""

import asyncio
from functools import partial

import discord

from bot.battlefields import versions
from bot.battlefields.forms import Form
from bot.battlefields.versions import Battlefield
from bot.db.database import Transaction
from bot.games import kow
from bot.members import accounts
from cogs.core.bot import Interaction, member_language, now, visitor
from cogs.core.refusals import NO_MENTIONS, RefusalError, tell
from cogs.kow import changes, messages, modals, reports
from cogs.kow.messages import Verb, button
from cogs.kow.reports import quote


async def saved(interaction: Interaction) -> Battlefield:
    assert interaction.channel_id
    reader = interaction.client.database.reader
    return await versions.load(reader, visitor(interaction).server, interaction.channel_id)


async def saved_scene(interaction: Interaction) -> str:
    if scene := (await saved(interaction)).scene:
        return scene
    _ = member_language(interaction)
    raise RefusalError(_("This channel has no battlefield. Start one with `/los scene` or `/los place`."))


async def _check_rights(
    interaction: Interaction, battlefield: Battlefield, *, to_share: bool = False
) -> None:
    if interaction.permissions.manage_messages or interaction.permissions.manage_guild:
        return
    _, reader = member_language(interaction), interaction.client.database.reader
    member = await accounts.find(reader, battlefield.server, interaction.user.id)
    if member and member.account == battlefield.maker:
        return
    if to_share:
        raise RefusalError(_("Only the battlefield's maker and moderators can say who may change it."))
    if not member or member.account not in await versions.editors(reader, battlefield):
        raise RefusalError(
            _(
                "Only the battlefield's maker, the people they name with `/los share`, and moderators can"
                " change it. A thread can have a battlefield of its own."
            )
        )


async def _changeable(interaction: Interaction) -> Battlefield:
    battlefield = await saved(interaction)
    if battlefield.scene:
        await _check_rights(interaction, battlefield)
    return battlefield


async def _save(interaction: Interaction, old: Battlefield, scene: str | None, tx: Transaction) -> int | None:
    member = await accounts.enrol(tx, visitor(interaction), now())
    return await versions.save(tx, old, scene, member.account)


async def _apply(
    interaction: Interaction, how: changes.Change, size: int = 0, seen: int | None = None
) -> None:
    """If another change gets in first, make this one on top of it, unless it needs the version `seen`."""
    _ = await messages.shared_language(interaction)
    who, rules = interaction.user.display_name, await messages.server_rules(interaction)
    version = None
    while version is None:
        old = await _changeable(interaction)
        if seen not in (None, old.version):
            _ = member_language(interaction)
            raise RefusalError(
                _("The battlefield changed while you typed. Sending this again overwrites that change.")
            )
        length = max(size, len(old.scene or ""))
        scene, report = await messages.calculate(length, changes.apply, how, _.code, who, old.scene, rules)
        version = await interaction.client.database.write(partial(_save, interaction, old, scene))
    await messages.post(interaction, report, button(_("Undo"), Verb.UNDO, version))


async def change(interaction: Interaction, how: changes.Change, *, may_start: bool = False) -> None:
    if not may_start:
        await saved_scene(interaction)
    await _changeable(interaction)
    async with messages.working(interaction):
        await _apply(interaction, how)


async def set_up(interaction: Interaction, file: discord.Attachment | None, text: str | None = None) -> None:
    """From a file, or else through a modal that holds `text` or the present scene."""
    _, battlefield = member_language(interaction), await _changeable(interaction)
    if file:
        async with messages.working(interaction):
            source = await messages.download(file)
            return await _apply(interaction, partial(changes.set_up, source), len(source))
    if text is None:
        text = await _typed(battlefield.scene) if battlefield.scene else ""
    if len(text) > reports.TEXT_BOX:
        words = _(
            "This battlefield is too long for a text box. Edit this file, and attach it to `/los scene`."
        )
        return await tell(interaction, words, file=messages.text_file(text, "battlefield.txt"))
    await interaction.response.send_modal(modals.scene_modal(_, text, battlefield.version))
    return None


async def submitted(interaction: Interaction, version: int) -> None:
    text = modals.filled_in(interaction)["scene"]
    async with messages.keeping(interaction, Form(text=text), Verb.FIX_SCENE):
        await messages.admit(interaction)
        async with messages.working(interaction):
            await _apply(interaction, partial(changes.set_up, text), len(text), version)


async def fix(interaction: Interaction, number: int) -> None:
    await set_up(interaction, None, (await messages.recall(interaction, number)).text)


async def undo(interaction: Interaction, version: int) -> None:
    _, battlefield = member_language(interaction), await saved(interaction)
    if battlefield.version < version:
        raise RefusalError(_("That change has been undone already."))
    await _check_rights(interaction, battlefield)
    if battlefield.version > version:
        raise RefusalError(_("The battlefield has changed since. Undo the later changes first."))
    if not await interaction.client.database.write(lambda tx: versions.undo(tx, battlefield)):
        raise RefusalError(_("Only the last {n} changes can be undone, each once.", n=versions.UNDO_DEPTH))
    _ = await messages.shared_language(interaction)
    assert interaction.message
    undone = interaction.message.content.partition("\n")[0]
    await interaction.response.edit_message(
        content=f"~~{undone}~~", attachments=[], view=None, allowed_mentions=NO_MENTIONS
    )
    words = _("{who} undid this: {change}", who=f"**{quote(interaction.user.display_name)}**", change=undone)
    await interaction.followup.send(words, allowed_mentions=NO_MENTIONS)


async def share(interaction: Interaction, member: discord.Member, *, allowed: bool) -> None:
    await saved_scene(interaction)
    battlefield = await saved(interaction)
    await _check_rights(interaction, battlefield, to_share=True)
    if member.bot:
        _ = member_language(interaction)
        raise RefusalError(_("A bot cannot change a battlefield."))

    async def name(tx: Transaction) -> None:
        editor = await accounts.enrol(
            tx, accounts.Visitor(battlefield.server, member.id, member.display_name), now()
        )
        await versions.set_editor(tx, battlefield, editor.account, allowed=allowed)

    await interaction.client.database.write(name)
    _ = await messages.shared_language(interaction)
    names = {
        "who": f"**{quote(interaction.user.display_name)}**",
        "member": f"**{quote(member.display_name)}**",
    }
    if allowed:
        words = _("{who} let {member} change the battlefield.", **names)
    else:
        words = _("{who} took {member} off the list of those who may change the battlefield.", **names)
    await interaction.response.send_message(words, allowed_mentions=NO_MENTIONS)


async def show_map(interaction: Interaction, around: str | None, viewer: str | None) -> None:
    scene, code = await saved_scene(interaction), (await messages.shared_language(interaction)).code
    async with messages.working(interaction):
        report = await messages.calculate(len(scene), reports.battlefield_map, code, scene, around, viewer)
        await messages.post(interaction, report)


async def export(interaction: Interaction) -> None:
    _, scene = member_language(interaction), await saved_scene(interaction)
    files = [
        messages.text_file(await _typed(scene), "battlefield.txt"),
        messages.text_file(scene, "battlefield.json"),
    ]
    await tell(
        interaction, _("Here is the battlefield in both forms. `/los scene` takes either."), files=files
    )


async def _typed(stored: str) -> str:
    return await asyncio.to_thread(lambda: kow.write_typed(kow.restore_scene(stored)))
