"""The diagrams, with their words."""

from functools import partial

from bot.games import kow
from bot.text.kow.verdicts import VERDICTS
from bot.text.languages import Language
from renderers.fonts import for_pictures, legible
from renderers.kow import draw_map, draw_sight, pieces_shown
from renderers.kow._canvas import fit_headline
from renderers.kow._style import COARSEST_GRID
from renderers.picture import Picture

_MOST_NAMES_ON_A_MAP = 12
_MOST_TAGS_ON_A_MAP = 120
"""Beyond this, tags would bury the table, so terrain goes without."""


def _grid_note(_: Language, inches: int) -> str:
    return _("{inches}″ squares", inches=inches)


def _seen_by(_: Language, name: str) -> str:
    """Only the name is ever cut short, wherever the language puts it."""
    name = fit_headline(name, _grid_note(_, COARSEST_GRID), beside=_("Seen by {name}", name=""))
    return _("Seen by {name}", name=name)


def sight_picture(_: Language, sight: kow.Sight) -> Picture:
    _ = for_pictures(_)

    def tag(piece: kow.Piece) -> tuple[str, str]:
        role = _("Viewer") if piece == sight.viewer else _("Target") if piece == sight.target else ""
        return legible(piece.name) or role, _("H{height}", height=_.number(sight.height(piece)))

    return draw_sight(sight, _(VERDICTS[sight.verdict]), partial(_grid_note, _), tag)


def map_picture(
    _: Language, scene: kow.Scene, around: kow.Unit | None = None, viewer: kow.Unit | None = None
) -> tuple[Picture, dict[kow.Piece, str]]:
    """Also the key to its tags, where they are numbers because names would not fit or cannot be drawn."""
    _ = for_pictures(_)
    numbers: dict[kow.Piece, str] = {unit: str(n) for n, unit in enumerate(scene.units, 1)}
    numbers |= {piece: f"T{n}" for n, piece in enumerate(scene.terrain, 1)}
    shown = pieces_shown(scene, around)
    if len(shown) > _MOST_TAGS_ON_A_MAP:
        shown = [piece for piece in shown if isinstance(piece, kow.Unit)]
    names_fit = len(shown) <= _MOST_NAMES_ON_A_MAP
    key = {piece: numbers[piece] for piece in shown if not (names_fit and legible(piece.name))}
    tags = {piece: key.get(piece) or legible(piece.name) for piece in shown}
    headline = _seen_by(_, legible(viewer.name) or numbers[viewer]) if viewer else _("Battlefield")
    return draw_map(scene, headline, partial(_grid_note, _), tags, around=around, viewer=viewer), key
