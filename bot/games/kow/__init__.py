"""Line of sight in Kings of War.

`read_scene` gives a `Scene`, and `check` says what one of its units sees of another.
Only the names listed here are public.
"""

from bot.games.kow._dispute import Dispute, Question, read_profile
from bot.games.kow._pieces import STANDARD_BASES, Piece, Size, Terrain, TerrainKind, Unit, UnitType
from bot.games.kow._problems import Cause, Problem, SceneError
from bot.games.kow._scene import Scene
from bot.games.kow._sight import SEES_ON, Sight, Verdict, check, field_of_view
from bot.games.kow._spelling import fold
from bot.games.kow._validation import MAX_BYTES, MAX_NAME, validated
from bot.games.kow.editions import DEFAULT_RULES, RULE_SETS
from bot.games.kow.editions._edition import Spared
from bot.games.kow.formats._json import restore_scene
from bot.games.kow.formats._reading import place, read_scene, scene_text
from bot.games.kow.formats._writing import write_json, write_typed
from bot.games.kow.geometry._arcs import Arcs, Face, front_arc
from bot.games.kow.geometry._points import MM_PER_INCH, Point, step

__all__ = [
    "DEFAULT_RULES",
    "MAX_BYTES",
    "MAX_NAME",
    "MM_PER_INCH",
    "RULE_SETS",
    "SEES_ON",
    "STANDARD_BASES",
    "Arcs",
    "Cause",
    "Dispute",
    "Face",
    "Piece",
    "Point",
    "Problem",
    "Question",
    "Scene",
    "SceneError",
    "Sight",
    "Size",
    "Spared",
    "Terrain",
    "TerrainKind",
    "Unit",
    "UnitType",
    "Verdict",
    "check",
    "field_of_view",
    "fold",
    "front_arc",
    "place",
    "read_profile",
    "read_scene",
    "restore_scene",
    "scene_text",
    "step",
    "validated",
    "write_json",
    "write_typed",
]
