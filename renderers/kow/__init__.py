"""Diagrams for Kings of War. Every word in them is handed in, already translated."""

from renderers.kow._charges import draw_charge, draw_threats
from renderers.kow._diagrams import draw_arcs, draw_lengths, draw_sight, draw_unsettled
from renderers.kow._map import draw_map, pieces_shown

__all__ = [
    "draw_arcs",
    "draw_charge",
    "draw_lengths",
    "draw_map",
    "draw_sight",
    "draw_threats",
    "draw_unsettled",
    "pieces_shown",
]
