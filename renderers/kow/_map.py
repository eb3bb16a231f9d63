"""The whole table, or the part around one unit."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle

import shapely

from bot.games import kow
from renderers.kow import _style as style
from renderers.kow._canvas import Canvas
from renderers.kow._tags import Tag, draw_tags
from renderers.picture import Picture

_AROUND = 18 * kow.MM_PER_INCH
_SIDE_COLOURS = {"blue": style.VIEWER, "red": style.BLOCKER, "purple": style.TARGET, "orange": style.MARGINAL}
_TERRAIN_TAG = "#3d5a35"


def _area(scene: kow.Scene, around: kow.Unit | None) -> shapely.Polygon:
    if not around:
        return scene.table_shape
    part = shapely.box(*around.shape.centroid.buffer(_AROUND).bounds).intersection(scene.table_shape)
    return shapely.box(*part.union(around.shape).bounds)


def pieces_shown(scene: kow.Scene, around: kow.Unit | None) -> list[kow.Piece]:
    return scene.near(_area(scene, around), 0)


def _side_colours(scene: kow.Scene) -> dict[str | None, str]:
    """A side that is named for one of the colours gets it."""
    sides = list(dict.fromkeys(unit.side for unit in scene.units if unit.side))
    spare = cycle([colour for name, colour in _SIDE_COLOURS.items() if name not in sides] + ["#0f766e"])
    return {None: style.NEUTRAL} | {side: _SIDE_COLOURS.get(side) or next(spare) for side in sides}


def draw_map(
    scene: kow.Scene,
    headline: str,
    grid_note: Callable[[int], str],
    tags: Mapping[kow.Piece, str],
    *,
    around: kow.Unit | None = None,
    viewer: kow.Unit | None = None,
    obscured: Sequence[tuple[kow.Point, kow.Point]] = (),
) -> Picture:
    """With a `viewer`, what it cannot see is shaded, and the stretches that are `obscured` are marked."""
    canvas = Canvas(_area(scene, around).bounds, margin=14, heights=(300, 1000))
    grid = style.draw_table(canvas, scene)
    style.draw_terrain(canvas, scene)
    if viewer:
        field = kow.field_of_view(scene, viewer, canvas.window)
        canvas.fill(field, "#ffdf6b48")
        canvas.fill(canvas.window.difference(field), style.SHADOW)
        style.draw_arc_lines(canvas, scene, viewer, style.VIEWER)
    colours = _side_colours(scene)
    units = [piece for piece in scene.near(canvas.window, 0) if isinstance(piece, kow.Unit)]
    for unit in units:
        style.draw_unit(canvas, unit, colours[unit.side])
    style.draw_obscured(canvas, obscured, 6)
    if viewer:
        style.draw_eyes(canvas, viewer, is_whole_edge=kow.RULE_SETS[scene.rules].looks_from_front_edge)
    # A tag may cover the back of its own base, but not the front that shows which way it faces.
    fronts = [unit.front_edge.buffer(5 / canvas.scale) for unit in units]
    labelled = [
        Tag(
            piece.shape,
            text,
            colours[piece.side] if isinstance(piece, kow.Unit) else _TERRAIN_TAG,
            is_number=len(text) <= 3,
        )
        for piece, text in tags.items()
    ]
    draw_tags(canvas, labelled, [unit.shape for unit in units] + fronts, 24 if len(tags) <= 60 else 20)
    return canvas.picture(headline, style.INK, grid_note(grid))
