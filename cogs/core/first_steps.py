"""The ids of the buttons under `/help`, which the two games answer. Posted ones must keep working."""

SOLO_GAME = ("first", "solo")
QUICK_TABLE = ("first", "quick")
SIGHT_EXAMPLE = ("first", "sight")
