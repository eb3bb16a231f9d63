"""`/los quick`: heights first, then the questions that matter, and the tape measure only if it is needed."""

from collections import Counter
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.battlefields.forms import Form, Tape
from bot.games import kow
from bot.games.kow import Question, Spared
from bot.text.kow.cover import cover_lines, needs_a_die
from bot.text.kow.editions import assumed
from bot.text.kow.verdicts import Wording, small_print
from bot.text.languages import N_, Language
from cogs.core.content import Content, button, row
from cogs.core.request import Request
from cogs.kow import checks, dice, editions, messages, modals
from cogs.kow.messages import LOS, Verb
from cogs.kow.names import KINDS, TYPES
from cogs.kow.reports.disputes import answers_given, asked, open_cover, settled_cover
from cogs.kow.reports.report import Quote, small, with_names_that_fit
from cogs.kow.reports.sights import marked_as_cover

_ROLES = {
    "viewer": N_("Viewer"),
    "target": N_("Target"),
    "between": N_("Unit between"),
    "terrain": N_("Terrain"),
}
_BY_EYE = (Question.OBSCURED, Question.TOO_CLOSE)


def _is_telling(problem: kow.Problem) -> bool:
    if problem.cause is kow.Cause.UNKNOWN_WORD:
        return bool(problem.hint)
    return problem.cause not in (
        kow.Cause.BAD_VALUE,
        kow.Cause.REPEATED,
        kow.Cause.NO_TYPE,
        kow.Cause.MISPLACED,
    )


def _tape(_: Language, profiles: dict[str, str], rules: str) -> Tape:
    """A piece with no name of its own goes by its type, or by its role if two would be alike."""
    pieces = {}
    for role, text in profiles.items():
        example = "wood" if role == "terrain" else "cavalry regiment"
        unread = kow.Problem(kow.Cause.BAD_VALUE, text, example, piece=role)
        try:
            piece = pieces[role] = kow.read_profile(text, role, rules)
        except kow.SceneError as error:
            # The advice for a line of a scene would mislead here, unless it is a word or a limit.
            telling = [replace(each, piece=role) for each in error.problems if _is_telling(each)]
            raise kow.SceneError(*telling or [unread]) from None
        if role == "between" and isinstance(piece, kow.Terrain) and "terrain" not in profiles:
            moved = {"terrain" if each == role else each: typed for each, typed in profiles.items()}
            return _tape(_, moved, rules)
        if isinstance(piece, kow.Terrain) != (role == "terrain"):
            raise kow.SceneError(unread)
    types = {r: _(TYPES[p.type] if isinstance(p, kow.Unit) else KINDS[p.kind]) for r, p in pieces.items()}
    own = {role: piece.name for role, piece in pieces.items() if piece.name != role}
    uses = Counter(map(kow.fold, (types | own).values()))
    roles = {role: _(_ROLES[role]) for role in pieces}
    unique = {role: name for role, name in types.items() if uses[kow.fold(name)] == 1}
    for names in (roles | unique | own, roles | own):
        if len(set(map(kow.fold, names.values()))) == len(names):
            return Tape(profiles=profiles, names=names, rules=rules)
    raise kow.SceneError(kow.Problem(kow.Cause.SAME_NAME, piece=[*own.values()][-1]))


def _finding(_: Language, dispute: kow.Dispute, piece: kow.Piece, shown: Quote) -> str:
    words = Wording(_, shown, dispute)
    match dispute.why_spared(piece):
        case None:
            return _("{piece} is at least as tall as both, so it can block.", piece=words.named(piece))
        case Spared.VIEWER_INSIDE:
            return words.spared(piece, None, dispute.viewer, dispute.target)
        case why:
            return words.spared(piece, why, dispute.viewer, dispute.target)


def _lines(_: Language, dispute: kow.Dispute, shown: Quote) -> list[str]:
    names = {"viewer": shown(dispute.viewer.name), "target": shown(dispute.target.name)}
    findings = [_finding(_, dispute, piece, shown) for piece in dispute.obstacles]
    words, cover = Wording(_, shown, dispute), kow.DisputedCover(dispute)
    edition, about_cover = kow.RULE_SETS[dispute.rules], []
    if question := dispute.question:
        assert dispute.terrain
        title = "❓ " + _("Can {viewer} see {target}?", **names)
        findings = [_("It depends on {terrain}.", terrain=words.named(dispute.terrain))]
        findings.append(f"**{_(asked(question, dispute))}**")
    elif dispute.blockers:
        title = "📏 " + _("Can {viewer} see {target}? It depends on where they stand", **names)
        enough = N_(
            "A clear line from your leader point to any part of the target is enough. Measure to find out."
        )
        if edition.looks_from_front_edge:
            enough = N_(
                "A clear line from anywhere on your front edge to any part of the target is enough."
                " Measure to find out."
            )
        findings.append(_(enough))
    else:
        title = "✅ " + _("{viewer} can see {target}, provided it is in the front arc", **names)
        is_free = edition.is_individual(dispute.viewer)
        findings.append(
            _("An Individual may turn for free to face it.")
            if is_free
            else _("If the arc is in doubt, measure.")
        )
        about_cover = cover_lines(_, *settled_cover(cover), shown) + open_cover(_, cover, shown)
    if dispute.viewer.range is not None and not question:
        findings.append(
            _("Measure to see if it is within the range of {inches}″.", inches=_.number(dispute.viewer.range))
        )
    other = edition.compare_with
    if other and not question and (elsewhere := replace(dispute, rules=other)).blockers != dispute.blockers:
        changed = [p for p in dispute.obstacles if (p in dispute.blockers) != (p in elsewhere.blockers)]
        differs = N_("In the English second edition (rules {rules}) this differs: {finding}")
        findings.append(_(differs, rules=other, finding=_finding(_, elsewhere, changed[0], shown)))
    below = [*answers_given(_, dispute), *assumed(_, dispute.rules, cover.assumptions, shown)]
    below.append(small_print(_, dispute.rules, words.listed([dispute.viewer, dispute.target])))
    return [f"### {title}", *findings, *marked_as_cover(about_cover), *small(*below)]


def _message(_: Language, tape: Tape, number: int) -> Content:
    dispute, code = tape.dispute(), messages.answers_code(tape.answers)
    cover, is_seen = kow.DisputedCover(dispute), not (dispute.question or dispute.blockers)
    question = cover.question if is_seen else dispute.question
    controls = messages.answer_buttons(_, question, tape.answers, Verb.ANSWER, number) if question else []
    if is_seen and needs_a_die(*settled_cover(cover)):
        controls.append(dice.die_button(_, number, for_cover=True))
    if not dispute.question:
        style = ButtonStyle.secondary if is_seen else ButtonStyle.primary
        controls.append(button(_("Measure"), LOS, Verb.MEASURE, number, *code, style=style))
    if tape.answers:
        controls.append(button(_("Ask again"), LOS, Verb.ANSWER, number))
    controls += editions.controls(_, tape.rules, Verb.EDITION, number, *code)
    return Content(with_names_that_fit(partial(_lines, _, dispute)), row(*controls))


async def _ask(request: Request, form: Form) -> None:
    """The row keeps no answers, so that Ask again starts afresh. They are in the ids."""
    assert form.tape
    await request.think(private=False)
    number = await messages.keep(
        request, form.model_copy(update={"tape": form.tape.model_copy(update={"answers": {}})})
    )
    await request.post(_message(request.shared_language, form.tape, number))


async def start(request: Request, profiles: dict[str, str], rules: str | None) -> None:
    _, given = request.shared_language, {role: text for role, text in profiles.items() if text}
    with messages.refusing_bad_scenes(request):
        tape = _tape(_, given, rules or await editions.in_use(request))
    await _ask(request, Form(tape=tape))


def _tape_of(form: Form, code: str) -> Tape:
    tape = form.tape
    assert tape
    if code:
        tape.answers = {Question(letter.lower()): letter.isupper() for letter in code}
    return tape


async def answered(request: Request, number: int, code: str = "") -> None:
    tape = _tape_of(await messages.recall(request, number), code)
    await request.edit(_message(request.shared_language, tape, number))


def _asked_again(earlier: Form, tape: Tape) -> Form:
    """The same question, of a tape that has changed."""
    asked_for = earlier.model_dump(include={"viewer", "target", "is_charge"})
    return Form(tape=tape, source=earlier.source, **asked_for)


async def answered_after_measuring(request: Request, number: int, code: str) -> None:
    earlier = await messages.recall(request, number)
    await checks.answer(request, _asked_again(earlier, _tape_of(earlier, code)), in_place=True)


async def side_chosen(request: Request, number: int, face: kow.Face) -> None:
    earlier = await messages.recall(request, number)
    tape = _tape_of(earlier, "").model_copy(update={"face": face})
    await checks.answer(request, _asked_again(earlier, tape), in_place=True)


async def under_another_edition(request: Request, earlier: Form, code: str, rules: str) -> None:
    """An answer stands where that edition asks the same question. The corners stand too."""
    tape = _tape_of(earlier, code)
    before, tape = tape.dispute(), tape.under(rules)
    with messages.refusing_bad_scenes(request):
        after = tape.dispute()
    tape.answers = {
        q: yes for q, yes in tape.answers.items() if q not in _BY_EYE and asked(q, before) == asked(q, after)
    }
    await (checks.answer if tape.corners else _ask)(request, _asked_again(earlier, tape))


async def measure(request: Request, number: int, code: str = "") -> None:
    tape = _tape_of(await messages.recall(request, number), code)
    await request.show_form(
        modals.tape_modal(request.language, tape, number, *messages.answers_code(tape.answers))
    )


async def submitted(request: Request, number: int, code: str = "") -> None:
    earlier = await messages.recall(request, number)
    tape, typed = _tape_of(earlier, code), request.typed
    tape.face = kow.Face(face) if (face := typed.pop("face", "")) else None
    tape.corners = typed
    # The tape takes the place of the eye, and Edit is the way to take back what was said since measuring.
    dropped = [*_BY_EYE, Question.IN_FRONT, Question.ANY_BETWEEN, Question.INSIDE_REVERSED]
    dropped += [Question.CONCEALED, Question.OWN_GROUND] if earlier.stored else []
    tape.answers = {question: yes for question, yes in tape.answers.items() if question not in dropped}
    form = _asked_again(earlier, tape)
    async with messages.offering_a_fix(request, form, Verb.EDIT):
        await checks.answer(request, form)
