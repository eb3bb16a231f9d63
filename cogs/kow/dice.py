"""The dice for what is too close to call. Each is rolled once in a channel, and stays on the message."""

import secrets

from discord import ButtonStyle

from bot.battlefields import rolls
from bot.battlefields.close_calls import CloseCall
from bot.battlefields.forms import Form
from bot.battlefields.refusals import BattlefieldCause
from bot.games import kow
from bot.refusal import RefusalError
from bot.text.languages import Language
from cogs.core.clock import now
from cogs.core.content import Content, Part, button, controls_of, custom_id, row
from cogs.core.request import Request
from cogs.kow.messages import LOS, Verb, calculate, recall
from cogs.kow.reports.report import quote


def die_button(_: Language, number: int, *, for_cover: bool = False) -> Part:
    label, verb = (_("Roll for cover"), Verb.ROLL_COVER) if for_cover else (_("Roll the die"), Verb.ROLL)
    return button(label, LOS, verb, number, style=ButtonStyle.primary)


def _outcome(_: Language, form: Form, *, succeeds: bool, for_cover: bool) -> str:
    if for_cover:
        return _("The target has no cover.") if succeeds else _("The target is in cover.")
    if form.is_charge:
        return _("The charge is legal.") if succeeds else _("The charge is illegal.")
    names = {"viewer": quote(form.viewer, 50), "target": quote(form.target, 50)}
    return (
        _("{viewer} sees {target}.", **names) if succeeds else _("{viewer} does not see {target}.", **names)
    )


async def _asked(request: Request, number: int, form: Form, *, for_cover: bool = False) -> rolls.Asked:
    call = await calculate(request, CloseCall.of, form)
    return rolls.Asked(request.server, request.channel, number, call, for_cover)


async def rolled(request: Request, number: int, form: Form) -> int | None:
    """Return the die for a saved check's sight or charge, if it has been rolled."""
    return await rolls.find(request.database, await _asked(request, number, form), now())


async def roll(request: Request, number: int, *, for_cover: bool = False) -> None:
    assert request.clicked
    form = await recall(request, number)
    asked = await _asked(request, number, form, for_cover=for_cover)
    die, is_first = await rolls.settle(request.database, asked, 1 + secrets.randbelow(6), now())
    controls, spent = controls_of(request.clicked), {request.interaction.custom_id}
    if not any(part["custom_id"] in spent for part in controls):
        raise RefusalError(BattlefieldCause.ALREADY_ROLLED, die=die)
    _, succeeds = request.shared_language, die >= kow.SEES_ON
    if not (succeeds or for_cover):
        spent |= {custom_id(LOS, verb, number) for verb in (Verb.ROLL_COVER, Verb.MAKE_CHARGE)}
    if is_first:
        said = _("{who} rolled a {die}.", who=quote(request.visitor.name, 40), die=die)
    else:
        said = _("This was rolled for here before, and the die showed {die}.", die=die)
    outcome = _outcome(_, form, succeeds=succeeds, for_cover=for_cover)
    text = f"{request.clicked.content}\n🎲 {said} **{outcome}**"
    left = (part for part in controls if part["custom_id"] not in spent)
    await request.edit(Content(text, row(*left), keeps_files=True))
