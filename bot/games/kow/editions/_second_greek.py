"""The 2nd edition as its Greek translation prints it, with cavalry and war engines the other way round."""

from dataclasses import replace

from bot.games.kow._pieces import UnitType
from bot.games.kow.editions._second import SECOND

SECOND_GREEK = replace(
    SECOND,
    spellings="2e gr, 2 gr, 2e greek",
    units={**SECOND.units, UnitType.CAVALRY: 1, UnitType.WAR_ENGINE: 2},
    heroes={UnitType.CAVALRY: 2},
    compare_with="2e",
)
