"""Pictures of a game of Flying Chess. They hold no words but the players' names and the teams' letters."""

from renderers.flying._pictures import animate_game, draw_board, draw_detail
from renderers.flying._view import SHAPES, BoardView

__all__ = ["SHAPES", "BoardView", "animate_game", "draw_board", "draw_detail"]
