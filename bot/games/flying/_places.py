"""Who came where."""

from bot.games.flying._board import GOAL, Colour
from bot.games.flying._state import State


def places(state: State) -> dict[Colour, int]:
    """Each colour's place, from 1 and best first. Those who share one leave the next out, as in 1, 1, 3, 4.

    The winning side is first. The others rank by planes at the goal, then by the sum of their steps.
    """

    def merit(colour: Colour) -> tuple[int, ...]:
        row = state.planes[colour]
        return (1,) if colour in state.winners else (0, row.count(GOAL), sum(row))

    ranked = sorted(state.colours, key=merit, reverse=True)
    return {colour: 1 + sum(merit(other) > merit(colour) for other in ranked) for colour in ranked}
