"""The organiser's private panel, and the questions that it asks before what cannot be undone."""

from discord import ButtonStyle, SelectOption

from bot.nights.model import Stage, Status
from bot.nights.rows import Snapshot
from bot.text.languages import N_, Language
from bot.text.quoting import isolated
from cogs.core.content import Content, Part, button, card, member_menu, menu
from cogs.flying.views.words import short_name
from cogs.nights.ids import NIGHT, Verb
from cogs.nights.views.words import name_of, status

_MOST_OPTIONS = 25


def controls(_: Language, seen: Snapshot, now: float, *, may_cancel: bool, note: str = "") -> Content:
    night, steering, ending = seen.night, [], []
    if night.has_rounds_to_come:
        label = _("Start round {round}", round=night.round + 1)
        to = (Verb.ASK, Verb.START) if night.stage is Stage.ROUND else (Verb.START,)
        steering.append(button(label, NIGHT, night.id, *to, night.round + 1, style=ButtonStyle.success))
    if night.has_rounds_to_come and (night.round or night.starts):
        label, verb = (_("Resume"), Verb.RESUME) if night.is_paused else (_("Pause"), Verb.PAUSE)
        steering.append(button(label, NIGHT, night.id, verb))
    if night.round:
        ending.append(
            button(_("End the night"), NIGHT, night.id, Verb.ASK, Verb.END, style=ButtonStyle.danger)
        )
    if may_cancel:
        label = _("Cancel the night")
        ending.append(button(label, NIGHT, night.id, Verb.ASK, Verb.CANCEL, style=ButtonStyle.danger))
    removing = member_menu(NIGHT, night.id, Verb.REMOVE, placeholder=_("Remove a player"), most=1)
    text = "\n".join(filter(None, [*status(_, seen, now), note]))
    return card(text, steering, ending, [removing], _readmitting(_, seen))


def question(_: Language, seen: Snapshot, verb: Verb, *arguments: int) -> Content:
    night, playing = seen.night, len(seen.still_playing)
    if verb is Verb.REMOVE:
        words = N_("Remove {name}? They keep their points, and the autopilot finishes any game of theirs.")
        lines = [_(words, name=name_of(_, seen, *arguments))]
    elif verb is Verb.CANCEL:
        lines = [_("Cancel the night, with no winner? Any prize is returned, and games under way go on.")]
    elif verb is Verb.END:
        lines = [_("End the night now, with its podium and any prize?")]
    else:
        lines = [_("Start the next round now?")]
    if playing and verb in (Verb.END, Verb.START):
        lines.append(_("The computer finishes the games still being played: {count}.", count=playing))
    yes = button(_("Yes"), NIGHT, night.id, verb, *arguments, style=ButtonStyle.danger)
    return card("\n".join(lines), [yes, button(_("No"), NIGHT, night.id, Verb.CONTROLS)])


def _readmitting(_: Language, seen: Snapshot) -> list[Part]:
    removed = [seen.members[account] for account in seen.having(Status.REMOVED) if account in seen.members]
    choices = [SelectOption(label=isolated(short_name(_, each)), value=str(each.account)) for each in removed]
    if not (choices and seen.night.has_rounds_to_come):
        return []
    return [
        menu(choices[-_MOST_OPTIONS:], NIGHT, seen.night.id, Verb.READMIT, placeholder=_("Let a player back"))
    ]
