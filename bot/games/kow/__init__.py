"""Line of sight, cover and charges in Kings of War.

`read_scene` gives a `Scene`, and `check` says what one of its units sees of another. `cover` takes that
answer further, and `charge` says whether one unit may charge another. Only the names listed here are public.
"""

from bot.games.kow._assumptions import Assumption, assumptions
from bot.games.kow._cover import Cover, CoverVerdict, cover
from bot.games.kow._pieces import DEFAULT_RULES, Piece, Size, Terrain, TerrainKind, Unit, UnitType
from bot.games.kow._problems import Cause, Problem, SceneError
from bot.games.kow._scene import Scene
from bot.games.kow._sight import SEES_ON, Sight, Verdict, check, field_of_view
from bot.games.kow._spelling import fold
from bot.games.kow._validation import MAX_BYTES, MAX_NAME, overlaps, validated
from bot.games.kow.charges._charge import Charge, ChargeVerdict, Doubt, Reason, charge, charges_near
from bot.games.kow.charges._making import after_charge
from bot.games.kow.charges._route import Route, Step
from bot.games.kow.disputes._cover import DisputedCover
from bot.games.kow.disputes._dispute import Dispute, Question, read_profile
from bot.games.kow.disputes._measurements import Measurements
from bot.games.kow.disputes._ruling import Missing, Ruling
from bot.games.kow.editions import RULE_SETS, STANDARD_BASES
from bot.games.kow.editions._edition import Assumed, Ignored, Spared
from bot.games.kow.formats._json import restore_scene
from bot.games.kow.formats._reading import amend, place, read_scene, read_with_remarks, scene_text
from bot.games.kow.formats._writing import write_json, write_typed
from bot.games.kow.formats.typed._scene import Reading
from bot.games.kow.geometry._arcs import Arcs, Face, front_arc
from bot.games.kow.geometry._points import MM_PER_INCH, Point, step
from bot.games.kow.orders._carrying_out import Done, Obeyed, Outcome, give_orders, move
from bot.games.kow.orders._order import ChargeAt, GoTo, Move, Note, Pivot, Rout, ShootAt, Turn

__all__ = [
    "DEFAULT_RULES",
    "MAX_BYTES",
    "MAX_NAME",
    "MM_PER_INCH",
    "RULE_SETS",
    "SEES_ON",
    "STANDARD_BASES",
    "Arcs",
    "Assumed",
    "Assumption",
    "Cause",
    "Charge",
    "ChargeAt",
    "ChargeVerdict",
    "Cover",
    "CoverVerdict",
    "Dispute",
    "DisputedCover",
    "Done",
    "Doubt",
    "Face",
    "GoTo",
    "Ignored",
    "Measurements",
    "Missing",
    "Move",
    "Note",
    "Obeyed",
    "Outcome",
    "Piece",
    "Pivot",
    "Point",
    "Problem",
    "Question",
    "Reading",
    "Reason",
    "Rout",
    "Route",
    "Ruling",
    "Scene",
    "SceneError",
    "ShootAt",
    "Sight",
    "Size",
    "Spared",
    "Step",
    "Terrain",
    "TerrainKind",
    "Turn",
    "Unit",
    "UnitType",
    "Verdict",
    "after_charge",
    "amend",
    "assumptions",
    "charge",
    "charges_near",
    "check",
    "cover",
    "field_of_view",
    "fold",
    "front_arc",
    "give_orders",
    "move",
    "overlaps",
    "place",
    "read_profile",
    "read_scene",
    "read_with_remarks",
    "restore_scene",
    "scene_text",
    "step",
    "validated",
    "write_json",
    "write_typed",
]
