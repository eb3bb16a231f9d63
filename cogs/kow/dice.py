"""The dice that settle what is too close to call. Each is rolled once, and stays on the message."""

import secrets

from discord import ButtonStyle

from bot.battlefields import saved_checks
from bot.battlefields.forms import Form
from bot.battlefields.refusals import BattlefieldCause
from bot.games import kow
from bot.refusal import RefusalError
from bot.text.languages import Language
from cogs.core.content import Content, Part, button, controls_of, custom_id, row
from cogs.core.request import Request
from cogs.kow.messages import LOS, Verb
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


async def roll(request: Request, number: int, *, for_cover: bool = False) -> None:
    assert request.clicked
    thrown, place = 1 + secrets.randbelow(6), (request.database, request.server, number)
    form, die, is_first = await saved_checks.settle_die(*place, thrown, for_cover=for_cover)
    controls, spent = controls_of(request.clicked), {request.interaction.custom_id}
    if not any(part["custom_id"] in spent for part in controls):
        raise RefusalError(BattlefieldCause.ALREADY_ROLLED, die=die)
    _, succeeds = request.shared_language, die >= kow.SEES_ON
    if not (succeeds or for_cover):
        spent |= {custom_id(LOS, verb, number) for verb in (Verb.ROLL_COVER, Verb.MAKE_CHARGE)}
    if is_first:
        rolled = _("{who} rolled a {die}.", who=quote(request.visitor.name, 40), die=die)
    else:
        # The first roll's edit was lost or is on its way, or it was made under the sight answer.
        rolled = _("The die showed {die}.", die=die)
    outcome = _outcome(_, form, succeeds=succeeds, for_cover=for_cover)
    text = f"{request.clicked.content}\n🎲 {rolled} **{outcome}**"
    left = (part for part in controls if part["custom_id"] not in spent)
    await request.edit(Content(text, row(*left), keeps_files=True))
