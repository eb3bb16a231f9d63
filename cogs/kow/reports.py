"""Whole answers, worked out away from the event loop. Arguments and results pickle, for the worker."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.battlefields.forms import Form, Tape
from bot.games import kow
from bot.games.kow import Verdict
from bot.text.kow import verdicts
from bot.text.languages import Language, language
from bot.text.quoting import isolated, plain, shorten
from renderers.kow.labelled import map_picture, sight_picture
from renderers.picture import Picture

TEXT_BOX = 4000
"""The most that a modal's text box holds."""
ROOM = 1700
"""Of a message's 2,000 characters. The rest is for a line that a button adds later."""
_LONGEST_QUOTE = kow.MAX_NAME + 10
_ICONS = {Verdict.VISIBLE: "✅", Verdict.MARGINAL: "🎲", Verdict.BLOCKED: "⛔", Verdict.OUT_OF_ARC: "↪️"}


@dataclass(frozen=True)
class Report:
    text: str
    picture: Picture | None = None
    alt: str = ""
    in_full: str = ""
    """A list that was too long for the message, to go with it as a file."""
    verdict: Verdict | None = None


def quote(text: str) -> str:
    """A user's text for a message. A name is cut only if escaping it takes much room."""
    limit = _LONGEST_QUOTE
    while len(quoted := plain(shorten(text, limit))) > _LONGEST_QUOTE:
        limit -= 5
    return quoted


def bold(name: str) -> str:
    return f"**{quote(name)}**"


def fitting(_: Language, lines: Sequence[str], room: int) -> tuple[list[str], bool]:
    """As many lines as there is room for, and whether any were left out."""
    if sum(len(line) + 1 for line in lines) <= room:
        return list(lines), False
    kept = [_("The whole list is in the attached file.")]
    for line in lines:
        if sum(len(each) + 1 for each in kept) + len(line) >= room:
            break
        kept.insert(-1, line)
    return kept, True


def sight_report(_: Language, sight: kow.Sight, notes: Sequence[str] = ()) -> Report:
    headline, *body, small_print = verdicts.explanation(_, sight, quote)
    lines = [f"### {_ICONS[sight.verdict]} {headline}", *body, *(f"-# {n}" for n in (*notes, small_print))]
    headline, why = verdicts.headline(_, sight, isolated), verdicts.why(_, sight, isolated)
    alt = _("Diagram from above. {headline}. {why}", headline=headline, why=why)
    return Report("\n".join(lines), sight_picture(_, sight), alt, verdict=sight.verdict)


def _measured_report(_: Language, sight: kow.Sight, tape: Tape) -> Report:
    dispute, notes = tape.dispute(), []
    if dispute.terrain and dispute.why_spared(dispute.terrain) is kow.Spared.VIEWER_INSIDE:
        # After a Swap this may no longer be so, since the rule is not the same for both units.
        notes.append(
            _(
                "I left out {terrain}. It does not block if the viewer's leader point, or any part of the"
                " target, is in it.",
                terrain=verdicts.Wording(_, quote, dispute.height).named(dispute.terrain),
            )
        )
    if not tape.face:
        note = _("I guessed which way the measured units face. Edit can say which side of the target it was.")
        notes.append(note)
    if other := kow.RULE_SETS[sight.rules].compare_with:
        # An answer that was stored by an earlier version may hold corners that no longer read.
        with suppress(kow.SceneError):
            sight = replace(sight, twin=tape.scene(other))
    return sight_report(_, sight, notes)


def map_report(
    _: Language,
    scene: kow.Scene,
    heading: str,
    around: kow.Unit | None = None,
    viewer: kow.Unit | None = None,
    room: int = ROOM,
) -> Report:
    picture, key = map_picture(_, scene, around, viewer)
    lines = [heading]
    if viewer:
        lines.append(
            "-# "
            + _(
                "Shaded: where {viewer} cannot see a unit of its own height or lower. A taller unit, or one"
                " that is in a wood or on a hill, may still be seen there.",
                viewer=verdicts.Wording(_, quote, scene.height).named(viewer),
            )
        )
    listed = "-# " + " · ".join(f"**{tag}** {quote(piece.name)}" for piece, tag in key.items())
    in_full = ""
    if key and len("\n".join([*lines, listed])) <= room:
        lines.append(listed)
    elif key:
        lines.append("-# " + _("The key to the numbers is in the attached file."))
        in_full = "\n".join(f"{tag} {isolated(piece.name)}" for piece, tag in key.items())
    units = len(scene.units)
    alt = _.plural("Map of a battlefield with {n} unit", "Map of a battlefield with {n} units", units)
    return Report("\n".join(lines), picture, alt, in_full)


def _survey_lines(
    _: Language, outward: list[kow.Sight], inward: list[kow.Sight], shown: Callable[[str], str]
) -> list[str]:
    def entry(sight: kow.Sight, unit: kow.Unit) -> str:
        marks = [verdicts.inches(_, sight.range)]
        marks += [_(verdicts.VERDICTS[sight.verdict])] if sight.verdict is not Verdict.VISIBLE else []
        marks += [_("a quarter-inch slip could change it")] if sight.slip_matters else []
        if other := sight.elsewhere:
            verdict = _(verdicts.VERDICTS[other.verdict])
            marks.append(_("under {rules}: {verdict}", rules=other.rules, verdict=verdict))
        return " · ".join([f"- {verdicts.Wording(_, shown, sight.height).named(unit)}", *marks])

    def is_seen(sight: kow.Sight) -> bool:
        return sight.verdict in (Verdict.VISIBLE, Verdict.MARGINAL)

    sees = [entry(s, s.target) for s in outward if is_seen(s)]
    seen_by = [entry(s, s.viewer) for s in inward if is_seen(s)]
    lines = [_("**It sees:**"), *sees] if sees else [_("**It sees no unit.**")]
    lines += [_("**It is seen by:**"), *seen_by] if seen_by else [_("**No unit sees it.**")]
    for heading, near_misses in (
        (_("**It nearly sees:**"), [(s, s.target) for s in outward]),
        (_("**It is nearly seen by:**"), [(s, s.viewer) for s in inward]),
    ):
        entries = [entry(s, u) for s, u in near_misses if not is_seen(s) and (s.slip_matters or s.elsewhere)]
        lines += [heading, *entries] if entries else []
    return lines


def survey_report(_: Language, scene: kow.Scene, unit: kow.Unit) -> Report:
    """Everything that the unit sees, and all that see it, nearest first."""
    others = sorted((o for o in scene.units if o != unit), key=lambda other: other.shape.distance(unit.shape))
    outward = [kow.Sight(scene, unit, other, scene.rules) for other in others]
    inward = [kow.Sight(scene, other, unit, scene.rules) for other in others]
    named = verdicts.Wording(_, quote, scene.height).named(unit)
    small_print = "-# " + verdicts.small_print(_, scene.rules, named)
    drawn = map_report(_, scene, small_print, viewer=unit, room=ROOM // 2)
    heading = "### " + _("Line of sight for {name}", name=quote(unit.name))
    lines, cut = fitting(_, _survey_lines(_, outward, inward, quote), ROOM - len(heading + drawn.text))
    unquoted = _survey_lines(_, outward, inward, isolated)
    whole = [line.replace("**", "") if line[0] == "*" else line for line in unquoted]
    in_full = "\n\n".join(filter(None, ["\n".join(whole) if cut else "", drawn.in_full]))
    return replace(drawn, text="\n".join([heading, *lines, drawn.text]), in_full=in_full)


def answer(code: str, rules: str, form: Form) -> tuple[Report, Form]:
    """The answer, and the form as its buttons need it. Raises `SceneError`.

    With no viewer it is the first unit. With no target it is the only other unit, or else all of them.
    """
    _ = language(code)
    scene = form.scene(rules)
    if not scene.units:
        raise kow.SceneError(kow.Problem(kow.Cause.NO_UNITS))
    target = scene.unit(form.target) if form.target.strip() else None
    first = next((unit for unit in scene.units if unit != target), scene.units[0])
    viewer = scene.unit(form.viewer) if form.viewer.strip() else first
    others = [unit for unit in scene.units if unit != viewer]
    if not target and (form.tape or (len(others) == 1 and not form.viewer.strip())):
        target = others[0]
    text = form.text if form.text or form.tape else kow.write_typed(scene)
    kept = Form(
        text=text if len(text) <= TEXT_BOX else "",
        among_talk=form.among_talk,
        stored=kow.write_json(scene),
        authors=form.authors,
        viewer=viewer.name,
        target=target.name if target else "",
        tape=form.tape,
        source=form.source,
    )
    if not target:
        return survey_report(_, scene, viewer), kept
    sight = kow.check(scene, viewer.name, target.name)
    return _measured_report(_, sight, form.tape) if form.tape else sight_report(_, sight), kept


def battlefield_map(code: str, stored: str, around: str | None, viewer: str | None) -> Report:
    _ = language(code)
    scene = kow.restore_scene(stored)
    centre, looking = (scene.unit(name) if name else None for name in (around, viewer))
    heading = _("The battlefield, under rules {rules}.", rules=scene.rules)
    return map_report(_, scene, heading, centre, looking)
