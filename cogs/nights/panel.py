"""The organiser's private panel, and the questions that it asks before what cannot be undone."""

from discord import ButtonStyle, SelectOption

from bot.nights.model import Stage, Status
from bot.nights.rows import Snapshot
from bot.text.languages import N_, Language
from bot.text.quoting import isolated
from cogs.core.content import Content, Part, button, card, member_menu, menu
from cogs.flying.views.words import short_name
from cogs.nights import views
from cogs.nights.ids import NIGHT, Verb

_MOST_OPTIONS = 25


def controls(_: Language, seen: Snapshot, now: float, *, may_cancel: bool, note: str = "") -> Content:
    night, steering, ending = seen.night, [], []
    if night.has_rounds_to_come:
        asks_first = [Verb.ASK] * (night.stage is Stage.ROUND)
        label, to = (
            _("Start round {round}", round=night.round + 1),
            (*asks_first, Verb.START, night.round + 1),
        )
        steering.append(button(label, NIGHT, night.id, *to, style=ButtonStyle.success))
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
    text = "\n".join(filter(None, [*views.status(_, seen, now), note]))
    return card(text, steering, ending, [removing], _readmitting(_, seen))


def question(_: Language, seen: Snapshot, verb: Verb, *arguments: int) -> Content:
    night, playing = seen.night, len(seen.still_playing)
    if verb is Verb.REMOVE:
        words = N_("Remove {name}? They keep their points, and the autopilot finishes any game of theirs.")
        lines = [_(words, name=views.name_of(_, seen, *arguments))]
    elif verb is Verb.CANCEL:
        lines = [_("Cancel the night, with no winner? Any prize is returned, and games under way go on.")]
    else:
        lines = [
            _("End the night now, with its podium and any prize?")
            if verb is Verb.END
            else _("Start the next round now?")
        ]
        lines += [_("The computer finishes the games still being played: {count}.", count=playing)] * bool(
            playing
        )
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
