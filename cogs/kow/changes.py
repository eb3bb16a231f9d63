"""Changes to a battlefield. Each gives the new scene and says who did what, or raises `SceneError`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from bot.battlefields.forms import Form
from bot.battlefields.refusals import BattlefieldCause
from bot.games import kow
from bot.refusal import RefusalError
from bot.text.kow import verdicts
from bot.text.languages import Language, language
from cogs.kow.reports.maps import map_report
from cogs.kow.reports.report import Report, bold, quote


@dataclass(frozen=True)
class Changed:
    scene: kow.Scene | None
    words: str
    around: kow.Unit | None = None


Change: TypeAlias = Callable[[Language, str, kow.Scene], Changed]


def set_up(source: str, _: Language, who: str, old: kow.Scene) -> Changed:
    scene = kow.read_scene(source, old.rules)
    words = _.plural(
        "{who} set up the battlefield with {n} unit.",
        "{who} set up the battlefield with {n} units.",
        len(scene.units),
        who=who,
    )
    if not old.pieces:
        words += "\n-# " + _("`/los share` lets other players change it.")
    return Changed(scene, words)


def place(line: str, _: Language, who: str, old: kow.Scene) -> Changed:
    scene = kow.place(old, line)
    if scene == old:
        raise kow.SceneError(kow.Problem(kow.Cause.NO_CHANGE))
    known = set(old.pieces)
    piece = next((piece for piece in scene.pieces if piece not in known), None)
    if piece is None:
        return Changed(scene, _("{who} changed the battlefield: {line}", who=who, line=quote(line)))
    if kow.fold(piece.name) in {kow.fold(each.name) for each in old.pieces}:
        words = _("{who} replaced {name}: {line}", who=who, name=quote(piece.name), line=quote(line))
    else:
        words = _("{who} placed {name}: {line}", who=who, name=quote(piece.name), line=quote(line))
    return Changed(scene, words, piece if isinstance(piece, kow.Unit) else None)


def remove(name: str, _: Language, who: str, old: kow.Scene) -> Changed:
    piece = old.piece(name)
    return Changed(old.without(piece), _("{who} removed {name}.", who=who, name=quote(piece.name)))


def clear(_: Language, who: str, old: kow.Scene) -> Changed:
    return Changed(None, _("{who} cleared the battlefield away.", who=who))


def move(
    name: str, forward: float, sideways: float, pivot: float, _: Language, who: str, old: kow.Scene
) -> Changed:
    if not (forward or sideways or pivot):
        raise kow.SceneError(kow.Problem(kow.Cause.NO_CHANGE))
    unit = old.unit(name).moved(forward, sideways, pivot)
    ahead = verdicts.inches(_, abs(forward))
    steps = {
        _("{length} forward", length=ahead): forward > 0,
        _("{length} back", length=ahead): forward < 0,
        verdicts.sideways(_, sideways): sideways != 0,
        verdicts.pivot(_, pivot): pivot != 0,
    }
    taken = _.listing([words for words, is_taken in steps.items() if is_taken])
    words = _("{who} moved {name}: {steps}.", who=who, name=quote(unit.name), steps=taken)
    return Changed(kow.validated(old.with_piece(unit), old), words, unit)


def charge(asked: Form, _: Language, who: str, old: kow.Scene) -> Changed:
    """Refuses unless it is still the charge that was answered, by the same two units."""
    names, then = (asked.viewer, asked.target), asked.scene(old.rules)
    is_alike = then.rules == old.rules and all(then.unit(name) in old.units for name in names)
    made = kow.charge(old, *names) if is_alike else None
    ends = made and made.route and made.route.ends
    if not (made and ends) or (*ends.at, ends.facing) != asked.ends or (made.doubts and not asked.needs_die):
        raise RefusalError(BattlefieldCause.CHARGE_IS_STALE)
    target = quote(asked.target)
    words = _("{who} charged {target} with {name}.", who=who, name=quote(ends.name), target=target)
    if kow.RULE_SETS[old.rules].is_individual(made.target):
        words += "\n-# " + _(
            "{target} is an Individual: turn it to meet the charge, with `/los move`.", target=target
        )
    return Changed(kow.validated(old.with_piece(ends), old), words, ends)


def apply(change: Change, code: str, who: str, stored: str | None, rules: str) -> tuple[str | None, Report]:
    """The scene to store, and the announcement."""
    _ = language(code)
    changed = change(_, bold(who), kow.restore_scene(stored) if stored else kow.Scene(rules=rules))
    if changed.scene is None:
        return None, Report(changed.words)
    return kow.write_json(changed.scene), map_report(_, changed.scene, changed.words, changed.around)
