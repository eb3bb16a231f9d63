"""A dispute at a real table: its questions, and its answer once it is measured."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.battlefields.forms import Tape
from bot.games import kow
from bot.games.kow import Question, TerrainKind
from bot.text.kow.verdicts import Wording, names_of
from bot.text.languages import N_, Language
from cogs.kow.reports.report import Quote, Report
from cogs.kow.reports.sights import Shot, sight_report

# Each as it is asked where half of a base counts, and where its centre does.
_BY_BASE = {
    Question.VIEWER_ON_HILL: (
        N_("Is more than half of your unit's base on the hill?"),
        N_("Is the centre of your unit's base on the hill?"),
    ),
    Question.TARGET_ON_HILL: (
        N_("Is more than half of the target's base on the hill?"),
        N_("Is the centre of the target's base on the hill?"),
    ),
    Question.BETWEEN_ON_HILL: (
        N_("Is more than half of the base of the unit between you on the hill?"),
        N_("Is the centre of the base of the unit between you on the hill?"),
    ),
    Question.CONCEALED: (
        N_("Is half of the target's base or more inside it?"),
        N_("Is the centre of the target's base inside it?"),
    ),
    Question.OWN_GROUND: (
        N_("Does your unit touch it, while the target does not?"),
        N_("Is the centre of your unit's base inside it?"),
    ),
}
# Each as it is asked where lines start at the leader point, and where they start on the front edge.
_INSIDE = (
    N_("Is your leader point, or any part of the target, inside it?"),
    N_("Is any part of your front edge, or of the target, inside it?"),
)
_ON_THE_HILL = (
    N_("Is your leader point, most of your base, or any part of the target on the hill?"),
    N_("Is the centre of your base, or any part of your front edge or of the target, on the hill?"),
)
_OBSCURED = N_("From your leader point, do lines to half of the target's facing or more pass over that?")


def asked(question: Question, dispute: kow.Dispute) -> str:
    """The message, not yet in any language."""
    edition, kind = kow.RULE_SETS[dispute.rules], dispute.terrain and dispute.terrain.kind
    if question is Question.INSIDE:
        return (_ON_THE_HILL if kind is TerrainKind.HILL else _INSIDE)[edition.looks_from_front_edge]
    if question in _BY_BASE:
        return _BY_BASE[question][edition.goes_by_centre and kind is not TerrainKind.FENCE]
    return _OBSCURED


def answers_given(_: Language, dispute: kow.Dispute) -> list[str]:
    def said(question: Question, yes: bool) -> str:
        return _("Too close to call") if question is Question.TOO_CLOSE else _("Yes") if yes else _("No")

    return [f"{_(asked(each, dispute))} **{said(each, yes)}**" for each, yes in dispute.answers.items()]


def open_cover(_: Language, cover: kow.DisputedCover, shown: Quote) -> list[str]:
    """The next question; or else what would count if the shooter has moved, and is left to the players."""
    dispute = cover.dispute
    if question := cover.question:
        pieces = cover.by_eye() if question is Question.OBSCURED else [*filter(None, [dispute.terrain])]
        return [
            _("Cover depends on {pieces}.", pieces=names_of(_, pieces, shown)),
            f"**{_(asked(question, dispute))}**",
        ]
    if cover.judged(moved=True):
        return []
    words = N_("In cover if you moved, and half of the facing or more is obscured by {pieces}.")
    return [_(words, pieces=names_of(_, cover.by_eye(moved=True), shown))]


def settled_cover(cover: kow.DisputedCover) -> tuple[kow.Cover | None, kow.Cover | None]:
    """For a shooter that has not moved and for one that has. Neither, while there is a question."""
    return (None, None) if cover.question else (cover.judged(), cover.judged(moved=True))


def measured_report(_: Language, sight: kow.Sight, tape: Tape) -> Report:
    dispute, edition = tape.dispute(), kow.RULE_SETS[sight.rules]
    if other := edition.compare_with:
        # An answer that was stored by an earlier version may hold corners that no longer read.
        with suppress(kow.SceneError):
            sight = replace(sight, twin=tape.scene(other))

    def notes(shown: Quote) -> list[str]:
        lines = []
        if dispute.terrain and dispute.why_spared(dispute.terrain) is kow.Spared.VIEWER_INSIDE:
            # After a Swap this may no longer be so, since the rule is not the same for both units.
            left_out = N_(
                "I left out {terrain}. It does not block if the viewer's leader point, or any part of the"
                " target, is in it."
            )
            if edition.looks_from_front_edge:
                left_out = N_("I left out {terrain}. Check that the line starts or ends in it, or misses it.")
            lines.append(_(left_out, terrain=Wording(_, shown, dispute.height).named(dispute.terrain)))
        if not tape.face:
            lines.append(
                _(
                    "I guessed which way the measured units face. Edit can say which side of the target it"
                    " was."
                )
            )
        return lines

    unmeasured = [piece for piece in dispute.obstacles if not dispute.as_measured(piece, sight.scene)]
    unseen = [
        (replace(piece, height=dispute.height(piece)), why)
        for piece in unmeasured
        if (why := dispute.why_spared(piece)) and why is not kow.Spared.VIEWER_INSIDE
    ]
    told = partial(sight_report, _, notes=notes, unseen=unseen)
    if not sight.verdict.is_seen:
        return told(Shot(sight, None, None))
    if sight.viewer != sight.scene.units[0]:
        if not (unknown := [p for p in dispute.obstacles if p is dispute.terrain or p in unmeasured]):
            return told(Shot.along(sight))
        words = N_("Cover depends on {pieces}. To settle it, use `/los quick` from this side.")
        return told(Shot(sight, None, None), lambda shown: [_(words, pieces=names_of(_, unknown, shown))])
    cover = kow.DisputedCover(dispute, sight)
    report = told(Shot(sight, *settled_cover(cover)), partial(open_cover, _, cover))
    # The answer to a question replaces this message, which would take a die's result with it.
    return replace(report, question=cover.question, needs_die=report.needs_die and not cover.question)
