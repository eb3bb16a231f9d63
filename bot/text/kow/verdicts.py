"""A verdict in words, for chat and for the terminal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.games import kow
from bot.games.kow import Face, Spared, Verdict
from bot.text.languages import N_, Language

VERDICTS = {
    Verdict.VISIBLE: N_("Visible"),
    Verdict.MARGINAL: N_("Too close to call"),
    Verdict.BLOCKED: N_("Blocked"),
    Verdict.OUT_OF_ARC: N_("Out of arc"),
}
FACES = {
    Face.FRONT: N_("front"),
    Face.LEFT: N_("left flank"),
    Face.REAR: N_("rear"),
    Face.RIGHT: N_("right flank"),
}
_HEADLINES = {
    Verdict.VISIBLE: N_("Visible: {viewer} can see {target}"),
    Verdict.MARGINAL: N_("Too close to call: {viewer} may see {target}"),
    Verdict.BLOCKED: N_("Blocked: {viewer} cannot see {target}"),
    Verdict.OUT_OF_ARC: N_("Out of arc: {viewer} cannot see {target}"),
}
_SPARED = {
    Spared.INDIVIDUAL: N_("{piece} is an individual, and individuals never block."),
    Spared.FLAT: N_("{piece} does not block: fences and flat ground never do."),
    Spared.BELOW_VIEWER: N_("{piece} cannot block, being lower than {viewer}."),
    Spared.BELOW_TARGET: N_("{piece} cannot block, being lower than {target}."),
    Spared.VIEWER_INSIDE: N_("{piece} does not block, because {viewer} is in it."),
    Spared.TARGET_INSIDE: N_("{piece} does not block, because {target} is in it."),
}
_MOST_NAMED = 3


@dataclass(frozen=True)
class Wording:
    language: Language
    quote: Callable[[str], str]
    """Makes a user's text safe for where it will be shown."""
    height: Callable[[kow.Piece], float]

    def named(self, piece: kow.Piece) -> str:
        _ = self.language
        return _("{name} (height {height})", name=self.quote(piece.name), height=_.number(self.height(piece)))

    def listed(self, pieces: Sequence[kow.Piece]) -> str:
        _ = self.language
        names = [self.named(piece) for piece in pieces[:_MOST_NAMED]]
        more = len(pieces) - len(names)
        return _.listing(names + ([_.plural("{n} more", "{n} more", more)] if more else []))

    def spared(self, piece: kow.Piece, why: Spared, viewer: kow.Unit, target: kow.Unit) -> str:
        _ = self.language
        return _(_SPARED[why], piece=self.named(piece), viewer=self.named(viewer), target=self.named(target))


def headline(_: Language, sight: kow.Sight, quote: Callable[[str], str]) -> str:
    return _(_HEADLINES[sight.verdict], viewer=quote(sight.viewer.name), target=quote(sight.target.name))


def why(_: Language, sight: kow.Sight, quote: Callable[[str], str]) -> str:
    words = Wording(_, quote, sight.height)
    viewer, target = words.named(sight.viewer), words.named(sight.target)
    names = {"viewer": viewer, "target": target, "blockers": words.listed(sight.blockers)}
    if sight.verdict is Verdict.OUT_OF_ARC:
        return _("No part of {target} is in the front arc of {viewer}.", **names)
    if sight.verdict is Verdict.BLOCKED:
        stopped = N_("Every line from {viewer} to {target} within the front arc is stopped by {blockers}.")
        return _(stopped, **names)
    if sight.verdict is Verdict.MARGINAL:
        if sight.on_arc_line or not sight.blockers:
            return _("{target} is on the very edge of the front arc of {viewer}.", **names)
        return _("The best line from {viewer} to {target} grazes {blockers}.", **names)
    if sight.blockers:
        return _("{viewer} has a clear line to part of {target}, past {blockers}.", **names)
    if sight.spared:
        return words.spared(*sight.spared[0], sight.viewer, sight.target)
    return _("Nothing stands between {viewer} and {target}.", **names)


def inches(_: Language, length: float) -> str:
    return _.number(length, "0.00") + "″"


def measures(_: Language, sight: kow.Sight) -> str:
    faces = [_(FACES[face]) for face in sight.faces]
    return _(
        "Distance {distance} · Range {range} · Target's face: {face}",
        distance=inches(_, sight.distance),
        range=inches(_, sight.range),
        face=faces[0] if len(faces) == 1 else _("{one} or {other}", one=faces[0], other=faces[1]),
    )


def cautions(_: Language, sight: kow.Sight) -> list[str]:
    lines = []
    if sight.verdict is Verdict.MARGINAL:
        lines.append(_("A die decides: on 4, 5 or 6 the unit sees."))
    if other := sight.elsewhere:
        lines.append(
            _(
                "With the English second edition's heights (rules {rules}) the verdict would be: {verdict}.",
                rules=other.rules,
                verdict=_(VERDICTS[other.verdict]),
            )
        )
    if sight.slip_matters:
        lines.append(_("A quarter-inch slip of the tape could change this."))
    return lines


def small_print(_: Language, rules: str, heights: str) -> str:
    message = N_("Rules {rules}: {heights}. Cover, and whether a charge is legal, are not checked.")
    return _(message, rules=rules, heights=heights)


def explanation(_: Language, sight: kow.Sight, quote: Callable[[str], str]) -> list[str]:
    """The headline first and the small print last."""
    heights = Wording(_, quote, sight.height).listed([sight.viewer, sight.target])
    lines = [headline(_, sight, quote), why(_, sight, quote), measures(_, sight), *cautions(_, sight)]
    return [*lines, small_print(_, sight.rules, heights)]
