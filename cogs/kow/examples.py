"""The two classic cases: a unit wholly behind another of its height, and one whose edge shows."""

_A_AND_B = "A: infantry regiment at 36,10\nB: infantry regiment 150mm ahead of A facing south\n"

EXAMPLES = (
    _A_AND_B + "C: infantry regiment 400mm ahead of A facing south\n",
    _A_AND_B + "C: infantry regiment 400mm ahead 110mm right of A facing south\n",
)
