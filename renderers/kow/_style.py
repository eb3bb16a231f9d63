"""How the table and what stands on it look."""

import math

import shapely

from bot.games import kow
from renderers.kow._canvas import Canvas

INK = "#20242b"
TABLE = "#fbf8ee"
VIEWER = "#1f66d0"
TARGET = "#7b3fb5"
OTHER_UNIT = "#a7abb0"
BLOCKER = "#c62828"
VISIBLE = "#14853f"
MARGINAL = "#b86400"
NEUTRAL = "#4b5563"
LEADER_POINT = "#ffd21f"
ARC = "#ffdf6b70"
SHADOW = "#2a304566"
COARSEST_GRID = 48
_GRID = "#00000016"
_OFF_TABLE = "#cfcbc0"
_TERRAIN = {
    kow.TerrainKind.HILL: ("#dcc493", "#a58544"),
    kow.TerrainKind.POND: ("#b3dcee", "#5aa3c4"),
    kow.TerrainKind.WOOD: ("#8dbd80", "#47793c"),
    kow.TerrainKind.FENCE: ("#8a6540", "#8a6540"),
    kow.TerrainKind.BUILDING: ("#a08d85", "#594a44"),
}


def table_shape(scene: kow.Scene) -> shapely.Polygon:
    return shapely.box(0, 0, scene.table[0] * kow.MM_PER_INCH, scene.table[1] * kow.MM_PER_INCH)


def draw_table(canvas: Canvas, scene: kow.Scene) -> int:
    """Returns the inches between the grid's lines."""
    canvas.clear(_OFF_TABLE)
    table = table_shape(scene)
    canvas.fill(table, TABLE)
    inches = next((n for n in (1, 2, 6, 12) if n * kow.MM_PER_INCH * canvas.scale >= 32), COARSEST_GRID)
    spacing = inches * kow.MM_PER_INCH
    left, bottom, right, top = table.intersection(canvas.window).bounds
    for column in range(math.ceil(left / spacing), math.floor(right / spacing) + 1):
        canvas.line((column * spacing, bottom), (column * spacing, top), _GRID, 1)
    for row in range(math.ceil(bottom / spacing), math.floor(top / spacing) + 1):
        canvas.line((left, row * spacing), (right, row * spacing), _GRID, 1)
    return inches


def draw_terrain(canvas: Canvas, scene: kow.Scene) -> None:
    for kind, (fill, edge) in _TERRAIN.items():
        for piece in scene.terrain:
            if piece.kind is kind and piece.shape.intersects(canvas.window):
                canvas.fill(piece.shape, fill)
                canvas.stroke(piece.shape, edge, 2)


def draw_unit(canvas: Canvas, unit: kow.Unit, colour: str) -> None:
    """The base, with an arrowhead whose tip is the leader point."""
    canvas.fill(unit.shape, colour)
    canvas.stroke(unit.shape, INK, 2)
    width, depth = unit.footprint
    length = min(depth * 0.45, width * 0.4, 20 / canvas.scale)
    barbs = (kow.step(unit.leader_point, unit.facing, side * length * 0.8, -length) for side in (-1, 1))
    canvas.fill(shapely.Polygon([unit.leader_point, *barbs]), "white")
    canvas.line(unit.corners[0], unit.corners[1], INK, 4)


def reach(canvas: Canvas, unit: kow.Unit) -> float:
    """Far enough from the unit to leave the picture."""
    return canvas.window.length + canvas.window.distance(unit.shape)


def draw_arc_lines(canvas: Canvas, scene: kow.Scene, unit: kow.Unit, colour: str) -> None:
    arc = kow.front_arc(unit, scene.arcs, reach(canvas, unit))
    left, right, far_right, far_left, _ = shapely.get_coordinates(arc).tolist()
    canvas.line(left, far_left, colour, 2.5)
    canvas.line(right, far_right, colour, 2.5)


def draw_leader_point(canvas: Canvas, unit: kow.Unit) -> None:
    canvas.dot(unit.leader_point, min(6, max(3, unit.footprint[0] * canvas.scale / 6)), LEADER_POINT, INK)
