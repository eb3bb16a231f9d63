"""`/los quick`: heights first, then a question or two, and the tape measure only if it is needed."""

from collections import Counter
from dataclasses import replace

from discord import ButtonStyle

from bot.battlefields.forms import Form, Tape
from bot.games import kow
from bot.games.kow import Question, Spared
from bot.text.kow.verdicts import Wording, small_print
from bot.text.languages import N_, Language
from cogs.core.content import Content, button, row
from cogs.core.request import Request
from cogs.kow import checks, messages, modals
from cogs.kow.messages import LOS, Verb
from cogs.kow.names import KINDS, TYPES
from cogs.kow.reports import quote

_ROLES = {
    "viewer": N_("Viewer"),
    "target": N_("Target"),
    "between": N_("Unit between"),
    "terrain": N_("Terrain"),
}
_ON_HILL = {
    Question.VIEWER_ON_HILL: N_("Is more than half of your unit's base on the hill?"),
    Question.TARGET_ON_HILL: N_("Is more than half of the target's base on the hill?"),
    Question.BETWEEN_ON_HILL: N_("Is more than half of the base of the unit between you on the hill?"),
}


def _tape(_: Language, profiles: dict[str, str], rules: str) -> Tape:
    """A piece with no name of its own goes by its type, or by its role if two would be alike."""
    pieces = {}
    for role, text in profiles.items():
        try:
            piece = pieces[role] = kow.read_profile(text, role)
        except kow.SceneError as error:
            raise kow.SceneError(*(replace(problem, piece=role) for problem in error.problems)) from None
        if role == "between" and isinstance(piece, kow.Terrain) and "terrain" not in profiles:
            moved = {"terrain" if each == role else each: typed for each, typed in profiles.items()}
            return _tape(_, moved, rules)
        if isinstance(piece, kow.Terrain) != (role == "terrain"):
            example = "wood" if role == "terrain" else "cavalry regiment"
            raise kow.SceneError(kow.Problem(kow.Cause.BAD_VALUE, text, example, piece=role))
    types = {r: _(TYPES[p.type] if isinstance(p, kow.Unit) else KINDS[p.kind]) for r, p in pieces.items()}
    own = {role: piece.name for role, piece in pieces.items() if piece.name != role}
    uses = Counter(map(kow.fold, (types | own).values()))
    roles = {role: _(_ROLES[role]) for role in pieces}
    unique = {role: name for role, name in types.items() if uses[kow.fold(name)] == 1}
    for names in (roles | unique | own, roles | own):
        if len(set(map(kow.fold, names.values()))) == len(names):
            return Tape(profiles=profiles, names=names, rules=rules)
    raise kow.SceneError(kow.Problem(kow.Cause.SAME_NAME, piece=[*own.values()][-1]))


def _question(_: Language, question: Question, terrain: kow.Terrain | None) -> str:
    if question in _ON_HILL:
        return _(_ON_HILL[question])
    if terrain and terrain.kind is kow.TerrainKind.HILL:
        return _("Is your leader point, most of your base, or any part of the target on the hill?")
    return _("Is your leader point, or any part of the target, inside it?")


def _finding(_: Language, dispute: kow.Dispute, piece: kow.Piece) -> str:
    words = Wording(_, quote, dispute.height)
    match dispute.why_spared(piece):
        case None:
            return _("{piece} is at least as tall as both, so it can block.", piece=words.named(piece))
        case Spared.VIEWER_INSIDE:
            return _("{piece} does not block, because one of the two is in it.", piece=words.named(piece))
        case why:
            return words.spared(piece, why, dispute.viewer, dispute.target)


def _code(answers: dict[Question, bool]) -> list[str]:
    """For the end of an id: a letter for each answer, a capital for yes."""
    return ["".join(asked.upper() if yes else asked for asked, yes in answers.items())] if answers else []


def _message(_: Language, tape: Tape, number: int) -> Content:
    dispute = tape.dispute()
    names = {"viewer": quote(dispute.viewer.name), "target": quote(dispute.target.name)}
    findings = [_finding(_, dispute, piece) for piece in dispute.obstacles]
    words, primary = Wording(_, quote, dispute.height), ButtonStyle.primary
    style = primary if dispute.blockers else ButtonStyle.secondary
    buttons = [button(_("Measure"), LOS, Verb.MEASURE, number, *_code(tape.answers), style=style)]
    if question := dispute.question:
        assert dispute.terrain
        title = "❓ " + _("Can {viewer} see {target}?", **names)
        findings = [_("It depends on {terrain}.", terrain=words.named(dispute.terrain))]
        last = f"**{_question(_, question, dispute.terrain)}**"
        buttons = [
            button(label, LOS, Verb.ANSWER, number, *_code(tape.answers | {question: yes}), style=primary)
            for label, yes in ((_("Yes"), True), (_("No"), False))
        ]
    elif dispute.blockers:
        title = "📏 " + _("Can {viewer} see {target}? It depends on where they stand", **names)
        last = _(
            "A clear line from your leader point to any part of the target is enough. Measure to find out."
        )
    else:
        title = "✅ " + _("{viewer} can see {target}, provided it is in the front arc", **names)
        last = _("If the arc is in doubt, measure.")
    lines = [f"### {title}", *findings, last]
    other = kow.RULE_SETS[tape.rules].compare_with
    if other and not question and (elsewhere := replace(dispute, rules=other)).blockers != dispute.blockers:
        changed = [p for p in dispute.obstacles if (p in dispute.blockers) != (p in elsewhere.blockers)]
        differs = N_("With the English second edition's heights (rules {rules}) this differs: {finding}")
        lines.append(_(differs, rules=other, finding=_finding(_, elsewhere, changed[0])))
    for asked, yes in tape.answers.items():
        lines.append(f"-# {_question(_, asked, dispute.terrain)} **{_('Yes') if yes else _('No')}**")
    if tape.answers:
        buttons.append(button(_("Ask again"), LOS, Verb.ANSWER, number))
    heights = words.listed([dispute.viewer, dispute.target])
    lines.append(f"-# {small_print(_, tape.rules, heights)}")
    return Content("\n".join(lines), row(*buttons))


async def start(request: Request, profiles: dict[str, str], rules: str | None) -> None:
    _, given = request.shared_language, {role: text for role, text in profiles.items() if text}
    with messages.refusing_bad_scenes(request):
        tape = _tape(_, given, rules or request.settings.kow_rules)
    await request.acknowledge()
    await request.post(_message(_, tape, await messages.keep(request, Form(tape=tape))))


def _tape_of(form: Form, code: str) -> Tape:
    tape = form.tape
    assert tape
    if code:
        tape.answers = {Question(letter.lower()): letter.isupper() for letter in code}
    return tape


async def answered(request: Request, number: int, code: str = "") -> None:
    tape = _tape_of(await messages.recall(request, number), code)
    await request.edit(_message(request.shared_language, tape, number))


async def measure(request: Request, number: int, code: str = "") -> None:
    tape = _tape_of(await messages.recall(request, number), code)
    await request.show_form(modals.tape_modal(request.language, tape, number, *_code(tape.answers)))


async def submitted(request: Request, number: int, code: str = "") -> None:
    earlier = await messages.recall(request, number)
    tape, typed = _tape_of(earlier, code), request.typed
    tape.face = kow.Face(face) if (face := typed.pop("face", "")) else None
    tape.corners = typed
    form = Form(tape=tape, source=earlier.source)
    async with messages.offering_a_fix(request, form, Verb.EDIT):
        await checks.answer(request, form)
