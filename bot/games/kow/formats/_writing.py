"""From a scene to text that reads back as the same scene."""

import json
import math
import re
from dataclasses import fields
from typing import Any

from bot.games.kow._pieces import Piece, Terrain, Unit
from bot.games.kow._scene import Scene
from bot.games.kow._spelling import fold
from bot.games.kow.formats._words import INCH_PARTS, SETTINGS, SPECIAL_RULES
from bot.games.kow.geometry._points import Point, rectangle, rounded

_BARE_NAME = re.compile(r"[^\W\d][\w '’-]*")


def _number(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def _pair(point: Point, between: str = ",") -> str:
    return between.join(map(_number, point))


def _shape(piece: Terrain) -> str:
    if len(piece.outline) == 4:
        a, b, c, _d = piece.outline
        centre = rounded(((a[0] + c[0]) / 2, (a[1] + c[1]) / 2), 6)
        size = rounded((math.dist(a, b), math.dist(b, c)), 6)
        turned = round(math.degrees(math.atan2(a[1] - b[1], b[0] - a[0])), 4)
        if rectangle(centre, size, turned) == piece.outline:
            turn = f" turned {_number(turned)}" if turned else ""
            return f"at {_pair(centre)} size {_pair(size, 'x')}{turn}"
    return "outline " + " ".join(map(_pair, piece.outline))


def _stated(piece: Piece) -> dict[str, Any]:
    return {f.name: own for f in fields(piece) if f.compare and (own := getattr(piece, f.name)) != f.default}


def _line(piece: Piece) -> str:
    is_bare = _BARE_NAME.fullmatch(piece.name) and not SETTINGS.match(fold(piece.name))
    parts = [f"{piece.name if is_bare else json.dumps(piece.name, ensure_ascii=False)}:"]
    if isinstance(piece, Terrain):
        parts += [piece.kind, _shape(piece)]
    else:
        parts += [piece.type, piece.size, f"at {_pair(piece.at)} facing {_number(piece.facing)}"]
        parts += [f"base {_pair(piece.base, 'x')}"] if piece.base else []
        stated = _stated(piece)
        parts += [
            f"{part.replace('_', ' ')} {_number(stated[part])}" for part in INCH_PARTS if part in stated
        ]
        parts += [rule.replace("_", " ") for rule in SPECIAL_RULES if rule in stated]
        parts += [f"side {piece.side}"] if piece.side else []
    parts += [] if piece.height is None else [f"height {_number(piece.height)}"]
    return " ".join(parts)


def write_typed(scene: Scene) -> str:
    usual = Scene()
    lines = [f"rules {scene.rules}"]
    lines += [f"arcs {scene.arcs}"] if scene.arcs != usual.arcs else []
    lines += [f"tolerance {_number(scene.tolerance)}"] if scene.tolerance != usual.tolerance else []
    lines += [f"table {_pair(scene.table, 'x')}"] if scene.table != usual.table else []
    return "\n".join([*lines, *map(_line, scene.pieces)]) + "\n"


def _object(piece: Piece) -> str:
    stated = _stated(piece)
    if stated.pop("not_individual", False):
        stated.setdefault("individual", False)
    return json.dumps(stated, ensure_ascii=False)


def _array(pieces: tuple[Unit, ...] | tuple[Terrain, ...]) -> str:
    return "[" + ",".join(f"\n  {_object(piece)}" for piece in pieces) + "]"


def write_json(scene: Scene) -> str:
    """One piece a line."""
    settings = json.dumps({name: getattr(scene, name) for name in ("rules", "arcs", "tolerance", "table")})
    return f'{settings[:-1]},\n "units": {_array(scene.units)},\n "terrain": {_array(scene.terrain)}}}\n'
